#include "formats/tiled/element.h"

#define BLOCK_SIZE 65536

struct HopTree {
    GPtrArray *blocks;
    char *free;
    gsize left;
};

static gpointer allocate(HopTree *tree, gsize size)
{
    size = (size + 7) & ~(gsize)7;
    if (size > tree->left) {
        tree->left = MAX(size, BLOCK_SIZE);
        tree->free = g_malloc(tree->left);
        g_ptr_array_add(tree->blocks, tree->free);
    }
    tree->left -= size;
    tree->free += size;
    return tree->free - size;
}

HopElement *hop_element_new_root(const char *name)
{
    HopTree *tree = g_new0(HopTree, 1);
    tree->blocks = g_ptr_array_new_with_free_func(g_free);
    HopElement *root = allocate(tree, sizeof(HopElement));
    *root = (HopElement){.tree = tree, .name = name, .text = {""}};
    return root;
}

void hop_element_free_root(HopElement *root)
{
    HopTree *tree = root->tree;
    g_ptr_array_unref(tree->blocks);
    g_free(tree);
}

const char *hop_element_keep(const HopElement *element, const char *text, gssize length)
{
    gsize size = length < 0 ? strlen(text) : (gsize)length;
    char *copy = memcpy(allocate(element->tree, size + 1), text, size);
    copy[size] = '\0';
    return copy;
}

HopElement *hop_element_add(HopElement *parent, const char *name)
{
    HopElement *child = allocate(parent->tree, sizeof(HopElement));
    *child = (HopElement){parent->tree, parent, .name = name, .text = {""}, .line = parent->line};
    *(parent->last ? &parent->last->next : &parent->first) = child;
    return parent->last = child;
}

void hop_element_set(HopElement *element, const char *name, const char *value, gboolean is_bare)
{
    HopAttribute *attribute = allocate(element->tree, sizeof(HopAttribute));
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
