#include "bench/peers/peers.h"

#include "support/require.h"

static void link_black(bipartite *graph, const gw_grid *cells, const int *numbers, int cell)
{
    int width = gw_grid_width(cells), black = numbers[cell], count = graph->start[black];
    for (int way = 1; way < 9; way += 2) {
        int row = cell / width + way / 3 - 1, column = cell % width + way % 3 - 1;
        if (gw_grid_get(cells, row, column))
            graph->adjacent[count++] = numbers[row * width + column];
    }
    graph->start[black + 1] = count;
}

bipartite bipartite_of(const gw_board *board)
{
    int width = gw_grid_width(board->cells), size = gw_grid_height(board->cells) * width;
    size_t room = (size_t)size + 2;
    bipartite graph = {0, 0, calloc(room, sizeof(int)), calloc(2 * room, sizeof(int)),
                       calloc(room, sizeof(uint32_t))};
    int *numbers = calloc(room, sizeof(int));
    REQUIRE(graph.start && graph.adjacent && graph.weights && numbers);
    for (int cell = 0; cell < size; cell++)
        if (gw_grid_get(board->cells, cell / width, cell % width))
            numbers[cell] = (cell / width + cell % width) % 2 ? graph.whites++ : graph.blacks++;
    for (int cell = 0; cell < size; cell++) {
        if (!gw_grid_get(board->cells, cell / width, cell % width))
            continue;
        bool white = (cell / width + cell % width) % 2;
        uint32_t weight = board->weights ? board->weights[cell] : 1;
        graph.weights[numbers[cell] + (white ? graph.blacks : 0)] = weight;
        graph.total_weight += weight;
        if (!white)
            link_black(&graph, board->cells, numbers, cell);
    }
    free(numbers);
    return graph;
}

void bipartite_free(bipartite *graph)
{
    free(graph->start);
    free(graph->adjacent);
    free(graph->weights);
}
