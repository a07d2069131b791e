#include "fast/newell_grid.h"

enum {
    WORTH_A_GRID = 200,  /* pieces */
    ENTRIES_A_PIECE = 8, /* cells grow until the lists are no longer than this on average */
    MAX_CELLS_MERGED = 64,
};

/* How far along one cell's list the present P has come. */
typedef struct cursor {
    const uint32_t *at, *end;
} cursor;

typedef struct grid {
    uint32_t whole_count; /* the grid knows of no parts: they follow their wholes in the list */
    zp_vec2 origin, cells_a_sample;
    zp_rect cells;
    uint32_t *starts, *entries; /* each cell's pieces, in the list's order */

    cursor cursors[MAX_CELLS_MERGED];
    size_t cursor_count; /* 0 if P is so large that it may as well meet every piece */
} grid;

static zp_rect cells_under(const grid *self, const zp_extent *extent)
{
    const zp_vec2 low = zp_sub_2d(extent->low, self->origin), scale = self->cells_a_sample;
    const zp_vec2 high = zp_sub_2d(extent->high, self->origin);
    const double last_x = self->cells.x1 - 1, last_y = self->cells.y1 - 1;
    return (zp_rect){(int)ZP_CLAMP(low.x * scale.x, 0, last_x),
                     (int)ZP_CLAMP(low.y * scale.y, 0, last_y),
                     (int)ZP_CLAMP(high.x * scale.x, 0, last_x) + 1,
                     (int)ZP_CLAMP(high.y * scale.y, 0, last_y) + 1};
}

static size_t cell_count(zp_rect cells)
{
    return zp_rect_is_empty(cells) ? 0 : zp_rect_width(cells) * zp_rect_height(cells);
}

static size_t cell_index(const grid *self, int x, int y)
{
    return zp_rect_index(self->cells, zp_rect_width(self->cells), x, y);
}

/* Starts from a cell for every few pieces. Returns how many entries the lists will have. */
static size_t choose_cells(grid *self, const zp_newell_piece *pieces)
{
    zp_extent all = ZP_NO_EXTENT;
    for (size_t i = 0; i < self->whole_count; i++) {
        zp_extent_include(&all, pieces[i].extent.low);
        zp_extent_include(&all, pieces[i].extent.high);
    }
    self->origin = all.low;
    for (int side = (int)sqrt(self->whole_count / 2.0);; side = side * 2 / 3) {
        self->cells = (zp_rect){0, 0, side, side};
        self->cells_a_sample =
            (zp_vec2){side / (all.high.x - all.low.x + 1), side / (all.high.y - all.low.y + 1)};
        uint64_t entries = 0;
        for (size_t i = 0; i < self->whole_count; i++)
            entries += cell_count(cells_under(self, &pieces[i].extent));
        if (entries <= ZP_MIN(ENTRIES_A_PIECE * (uint64_t)self->whole_count, UINT32_MAX))
            return (size_t)entries;
    }
}

/* A counting sort, which fills each list from its end. */
static bool fill_cells(grid *self, const zp_newell_piece *pieces, zp_error *error)
{
    self->entries = zp_alloc(choose_cells(self, pieces), sizeof *self->entries, error);
    self->starts = zp_alloc_zeroed(cell_count(self->cells) + 1, sizeof *self->starts, error);
    if (!self->entries || !self->starts)
        return false;
    for (size_t i = 0; i < self->whole_count; i++) {
        const zp_rect cells = cells_under(self, &pieces[i].extent);
        for (int y = cells.y0; y < cells.y1; y++)
            for (int x = cells.x0; x < cells.x1; x++)
                self->starts[cell_index(self, x, y)]++;
    }
    for (size_t cell = 0; cell < cell_count(self->cells); cell++)
        self->starts[cell + 1] += self->starts[cell];
    for (uint32_t i = self->whole_count; i-- > 0;) {
        const zp_rect cells = cells_under(self, &pieces[i].extent);
        for (int y = cells.y0; y < cells.y1; y++)
            for (int x = cells.x0; x < cells.x1; x++)
                self->entries[--self->starts[cell_index(self, x, y)]] = i;
    }
    return true;
}

static void begin_piece(grid *self, const zp_extent *extent)
{
    const zp_rect cells = cells_under(self, extent);
    self->cursor_count = 0;
    for (int y = cells.y0; cell_count(cells) <= MAX_CELLS_MERGED && y < cells.y1; y++) {
        for (int x = cells.x0; x < cells.x1; x++) {
            const uint32_t *start = &self->starts[cell_index(self, x, y)];
            self->cursors[self->cursor_count++] =
                (cursor){&self->entries[start[0]], &self->entries[start[1]]};
        }
    }
}

/* Moves on to the first entry that is `q` or later. It is mostly there, or one short. */
static void advance(cursor *place, uint32_t q)
{
    if (place->at == place->end || *place->at >= q)
        return;
    place->at++;
    for (const uint32_t *end = place->end; place->at < end && *place->at < q;) {
        const uint32_t *middle = place->at + (end - place->at) / 2;
        if (*middle < q)
            place->at = middle + 1;
        else
            end = middle;
    }
}

static uint32_t next_neighbor(void *context, const zp_newell_piece *p, uint32_t q)
{
    grid *self = context;
    if (q == p->untested)
        begin_piece(self, &p->extent);
    if (q >= self->whole_count || self->cursor_count == 0)
        return q;
    uint32_t next = ZP_NONE;
    for (cursor *place = self->cursors; place < self->cursors + self->cursor_count; place++) {
        advance(place, q);
        if (place->at < place->end)
            next = ZP_MIN(next, *place->at);
    }
    return next;
}

bool zp_newell_resolve_by_grid(zp_newell *list, zp_draw_list *order)
{
    if (list->pieces.count < WORTH_A_GRID)
        return zp_newell_resolve(list, order);
    grid neighbors = {.whole_count = (uint32_t)list->pieces.count};
    list->shortcut = next_neighbor;
    list->context = &neighbors;
    const bool ok =
        fill_cells(&neighbors, list->pieces.items, list->error) && zp_newell_resolve(list, order);
    list->shortcut = NULL;
    list->context = NULL;
    free(neighbors.starts);
    free(neighbors.entries);
    return ok;
}
