#include "formats/tiled/element.h"

#include "formats/arena.h"

#define N_NAMES 256

struct HopTree {
    HopArena elements, rest; /* apart, so that a walk along 50,000 children reads memory in order */
    const char *names[N_NAMES]; /* the latest to have each hash */
};

HopElement *hop_element_new_root(const char *name)
{
    HopTree *tree = g_new0(HopTree, 1);
    HopElement *root = hop_arena_allocate(&tree->elements, sizeof(HopElement));
    *root = (HopElement){.tree = tree, .name = name, .text = {""}};
    return root;
}

void hop_element_free_root(HopElement *root)
{
    HopTree *tree = root->tree;
    hop_arena_clear(&tree->elements);
    hop_arena_clear(&tree->rest);
    g_free(tree);
}

const char *hop_element_keep(const HopElement *element, const char *text, gssize length)
{
    gsize size = length < 0 ? strlen(text) : (gsize)length;
    char *copy = memcpy(hop_arena_allocate(&element->tree->rest, size + 1), text, size);
    copy[size] = '\0';
    return copy;
}

const char *hop_element_keep_name(const HopElement *element, const char *name)
{
    const char **known = &element->tree->names[g_str_hash(name) % N_NAMES];
    if (!*known || !g_str_equal(*known, name))
        *known = hop_element_keep(element, name, -1);
    return *known;
}

HopElement *hop_element_add(HopElement *parent, const char *name)
{
    HopElement *child = hop_arena_allocate(&parent->tree->elements, sizeof(HopElement));
    *child = (HopElement){parent->tree, parent, .name = name, .text = {""}, .line = parent->line};
    *(parent->last ? &parent->last->next : &parent->first) = child;
    return parent->last = child;
}

void hop_element_set(HopElement *element, const char *name, const char *value, gboolean is_bare)
{
    HopAttribute *attribute = hop_arena_allocate(&element->tree->rest, sizeof(HopAttribute));
    *attribute = (HopAttribute){NULL, name, value, is_bare};
    *(element->last_attribute ? &element->last_attribute->next : &element->attributes) = attribute;
    element->last_attribute = attribute;
}

void hop_element_set_text(HopElement *element, const char *text)
{
    element->text = (HopSpan){text, strlen(text)};
}

HopElement *hop_element_find(const HopElement *parent, const char *name)
{
    HOP_FOREACH_CHILD (child, parent)
        if (hop_element_is(child, name))
            return child;
    return NULL;
}

HopAttribute *hop_element_find_attribute(const HopElement *element, const char *name)
{
    for (HopAttribute *at = element ? element->attributes : NULL; at; at = at->next)
        if (*at->name == *name && g_str_equal(at->name, name))
            return at;
    return NULL;
}

const char *hop_element_get(const HopElement *element, const char *name)
{
    const HopAttribute *attribute = hop_element_find_attribute(element, name);
    return attribute ? attribute->value : NULL;
}

HopElement *hop_element_take_child(HopElement *parent, const char *name)
{
    HopElement *child = hop_element_find(parent, name);
    if (child)
        child->is_read = TRUE;
    return child;
}

const char *hop_element_take(HopElement *element, const char *name)
{
    HopAttribute *attribute = hop_element_find_attribute(element, name);
    if (attribute)
        attribute->is_read = TRUE;
    return attribute ? attribute->value : NULL;
}

HopElement *hop_element_find_or_add(HopElement *parent, const char *name)
{
    HopElement *child = hop_element_find(parent, name);
    return child ? child : hop_element_add(parent, name);
}
