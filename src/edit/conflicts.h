/* What a merge could not decide, kept in the map itself so that any format holds it and the map
 * opens anywhere. A hidden group of scenery has the other version of each layer, object and cell as
 * ordinary layers and objects, with properties that say what each stands for. They therefore follow
 * the map through later edits, and the group goes when the last conflict is settled. */
#pragma once

#include "edit/align.h"
#include "edit/describe.h"
#include "model/geometry.h"

typedef enum {
    HOP_CONFLICT_CELLS, /* one patch of them that touch */
    HOP_CONFLICT_OBJECT,
    HOP_CONFLICT_LAYER,
    HOP_CONFLICT_TILESET,
    HOP_CONFLICT_MAP,
    HOP_CONFLICT_ORDER, /* of the layers or objects in one place, and which are there */
    HOP_CONFLICT_SIZE,
} HopConflictKind;

typedef struct {
    HopConflictKind kind;
    char *title;
    GArray *details;   /* of HopDetail, with ours as `before` and theirs as `after` */
    int layer, object; /* the ids of what it is about, to show it; or 0 */
    HopRect cells;     /* around the patch */

    /* How conflicts.c finds it again. */
    int keeper;
    HopCoord start;
    char *tileset;
} HopConflict;

gboolean hop_conflicts_are_kept(const HopMap *map); /* quick; if not, the list is empty */
GArray *hop_conflicts_list(const HopMap *map);      /* of HopConflict */

/* Takes HOP_OURS or HOP_THEIRS, and forgets the other. The rest of the list stays good, except
 * after a choice of size, which moves cells; that conflict is listed last. One that the map no
 * longer has changes nothing. */
void hop_conflict_choose(HopMap *map, const HopConflict *conflict, HopVersion side);

/* For merge.c: the conflicts of one merge, as it finds them. Starts as zeros. */
typedef struct {
    HopList *layers, *objects;
} HopDisputes;

void hop_dispute(HopDisputes *disputes,
                 gconstpointer theirs); /* an object, or a layer's own fields */
void hop_dispute_removal(HopDisputes *disputes, gconstpointer kept, HopVersion remover);
void hop_dispute_cells(HopDisputes *disputes, const HopLayer *layer, const HopCells *ours,
                       const HopCells *theirs);
void hop_dispute_map(HopDisputes *disputes, const HopMap *ours, const HopMap *theirs);
void hop_dispute_order(HopDisputes *disputes, int home, const char *ids); /* as in order.h */
void hop_dispute_size(HopDisputes *disputes, HopRect frame, HopRect wanted, HopVersion cropper);
void hop_dispute_tileset(HopMap *map, const HopTileset *ours, const HopTileset *theirs);
void hop_disputes_finish(HopDisputes *disputes, HopMap *map);
