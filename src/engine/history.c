#include "history.h"

#include "hash.h"
#include "pool.h"

#include <stdlib.h>
#include <string.h>

/* A set is a binary tree that branches on the bits of an item's hash. Adding copies the path from
 * the root, and shares the rest with the set before. */
struct HopTakenNode {
    HopItem item;
    uint32_t tick;
    HopTaken children[2];
};

void hop_history_reset_tracks(HopHistory *history, int n_tracks)
{
    for (int i = 0; i < history->n_tracks; i++)
        free(history->tracks[i].keyframes);
    free(history->tracks);
    history->tracks = NULL;
    history->n_tracks = n_tracks;
    if (n_tracks) {
        history->tracks = hop_resize(NULL, n_tracks, sizeof *history->tracks);
        memset(history->tracks, 0, n_tracks * sizeof *history->tracks);
    }
}

void hop_history_clear(HopHistory *history)
{
    hop_history_reset_tracks(history, 0);
    free(history->nodes);
    *history = (HopHistory){.ignore_coins = history->ignore_coins};
}

size_t hop_history_get_bytes(const HopHistory *history)
{
    return history->n_nodes * sizeof *history->nodes;
}

static void add_node(HopHistory *history, struct HopTakenNode node)
{
    history->nodes = hop_extend(history->nodes, history->n_nodes, sizeof node);
    history->nodes[history->n_nodes++] = node;
}

HopTaken hop_history_take(HopHistory *history, HopTaken taken, HopItem item, uint32_t tick)
{
    HopTaken root = history->n_nodes + 1;
    for (uint64_t way = hop_hash(0, item); taken; way >>= 1) {
        struct HopTakenNode copy = history->nodes[taken - 1];
        taken = copy.children[way & 1];
        copy.children[way & 1] = history->n_nodes + 2;
        add_node(history, copy);
    }
    add_node(history, (struct HopTakenNode){item, tick});
    return root;
}

uint32_t hop_history_taken_at(const HopHistory *history, HopTaken taken, HopItem item)
{
    for (uint64_t way = hop_hash(0, item); taken; way >>= 1) {
        const struct HopTakenNode *node = &history->nodes[taken - 1];
        if (node->item == item)
            return node->tick;
        taken = node->children[way & 1];
    }
    return 0;
}
