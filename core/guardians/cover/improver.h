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
    void (*before_pass)(improver *improver); /* optional */
} local_search;

enum { COVER_SCRATCH = 28, PACKING_SCRATCH = 16 };

struct improver {
    const local_search *search;
    tile_pool pool;
    uint16_t *weight; /* by target: how often it was left undefended lately */
    int64_t steps;    /* for each guardian, in this pass */
    int64_t work;     /* for each visit */
    /* For GW_COVER. */
    int64_t demand, targets; /* all that are open */
    bool few_gaps;
    float typical_loss;
};

/* The improver starts as zero. It may be begun again, with another kind of search. */
bool gwi_improver_begin(improver *improver, cover *cover, const local_search *search);

/* Searches over the whole board once. The first pass is short, and later ones get longer. */
void gwi_improver_pass(improver *improver);

/* The most memory that its tiles take. */
double gwi_improver_bytes(const task *task);

/* packing.c: the local search of GW_MOST. */
tile_visit gwi_pack_tile;

/* A random limit on the loss that annealing accepts. Each `temperature` more is half as likely. */
static inline int64_t tolerance_at(float temperature, uint64_t random)
{
    float fraction = (float)(random >> 24 & 255) / 256;
    return (int64_t)(temperature * ((float)__builtin_clzll(random | 1 << 24) + fraction));
}

/* How far a visit has got through its steps or its work, whichever ends first. */
typedef struct cooling {
    const tile *tile;
    const local_search *search;
    int64_t step, steps, first_work;
    float done; /* from 0 to 1 */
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
    cooling->done = MAX(by_steps, by_work);
    return true;
}

static inline float temperature_of(const cooling *cooling)
{
    return cooling->search->hot + (cooling->search->cold - cooling->search->hot) * cooling->done;
}

#endif
