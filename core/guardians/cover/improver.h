/* The local searches, which improve the placement one tile at a time. */
#ifndef GRIDWARD_IMPROVER_H
#define GRIDWARD_IMPROVER_H

#include "guardians/cover/tile.h"

typedef struct improver improver;

/* One kind of local search. Its figures were tuned on floor plans and street maps. */
typedef struct local_search {
    tile_visit *visit; /* its context is the improver */
    size_t scratch;    /* bytes for each cell of a tile */
    /*
     * The side of a tile, in guardians. A spare guardian can travel far in a large tile. But a
     * visit keeps only its best placement, so tiles are small where many things change at once.
     */
    int width;
    int first_steps, most_steps; /* for each guardian in a pass */
    int effort;                  /* the least that a visit may take */
    float hot, cold;             /* temperatures for annealing, as shares of a typical loss */
} local_search;

enum { COVER_SCRATCH = 28, PACKING_SCRATCH = 16 };

struct improver {
    const local_search *search;
    tile_pool pool;
    uint16_t *weight;   /* by target: how often it was left undefended lately */
    int64_t steps;      /* for each guardian, in this pass */
    int64_t work;       /* for each visit */
    float typical_loss; /* for GW_COVER: the demand that its temperatures are shares of */
};

/* The improver starts as zero. It may be begun again, with another kind of search. */
bool gwi_improver_begin(improver *improver, cover *cover, const local_search *search);

/* Searches over the whole board once. The first pass is short, and later ones get longer. */
void gwi_improver_pass(improver *improver);

/* The most memory that its tiles take. */
double gwi_improver_bytes(const task *task);

tile_visit gwi_cheapen_tile; /* weighting.c: a lighter cover that leaves no more undefended */
tile_visit gwi_repair_tile;  /* weighting.c: fewer undefended targets, at any weight */
tile_visit gwi_anneal_tile;  /* annealing.c: more demand for the budget */
tile_visit gwi_pack_tile;    /* packing.c: a heavier packing */

/* A random limit on the loss that annealing accepts. Its odds halve with each `temperature`. */
static inline int64_t tolerance_at(float temperature, uint64_t random)
{
    float fraction = (float)(random >> 24 & 255) / 256;
    return (int64_t)(temperature * ((float)__builtin_clzll(random | 1 << 24) + fraction));
}

/* The temperature falls over a visit's steps or its work, whichever ends first. */
typedef struct cooling {
    const tile *tile;
    const local_search *search;
    int64_t step, steps, first_work;
    float temperature;
} cooling;

static inline cooling cooling_for(const tile *tile, const improver *improver, int64_t steps)
{
    return (cooling){tile, improver->search, 0, steps, tile->run->work};
}

static inline bool keeps_cooling(cooling *cooling)
{
    const tile *tile = cooling->tile;
    if (cooling->step == cooling->steps || !tile_goes_on(tile))
        return false;
    float by_steps = (float)cooling->step++ / (float)cooling->steps;
    float by_work = (float)(tile->run->work - cooling->first_work) /
                    (float)(tile->work_limit - cooling->first_work);
    const local_search *search = cooling->search;
    cooling->temperature = search->hot + (search->cold - search->hot) * MAX(by_steps, by_work);
    return true;
}

#endif
