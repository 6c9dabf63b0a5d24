#include "model/project.h"

#define AT(member) offsetof(HopRule, member)
static const HopField rule_fields[] = {
    {"kind", HOP_TYPE_ENUM, AT(kind), .choices = HOP_CHOICES("layer", "object", "symbol")},
    {"name", HOP_TYPE_STRING, AT(name)},
    {"role", HOP_TYPE_ENUM, AT(role), .choices = hop_role_names},
    {0},
};
HopSchema hop_rule_schema = {HOP_SCHEMA(HopRule, "rule", rule_fields)};
#undef AT

#define AT(member) offsetof(HopSavedStamp, member)
static const HopField stamp_fields[] = {{"name", HOP_TYPE_STRING, AT(name)}, {0}};
HopSchema hop_saved_stamp_schema = {HOP_SCHEMA(HopSavedStamp, "stamp", stamp_fields),
                                    HOP_OFFSETS(AT(piece))};
#undef AT

#define AT(member) offsetof(HopLegend, member)
static const HopField legend_fields[] = {
    {"file", HOP_TYPE_PATH, AT(file)},
    {"level", HOP_TYPE_INT, AT(part), .max = G_MAXINT},
    {0},
};
HopSchema hop_legend_schema = {HOP_SCHEMA(HopLegend, "legend", legend_fields),
                               HOP_OFFSETS(AT(piece))};
#undef AT

#define AT(member) offsetof(HopSharedExport, member)
static const HopField export_fields[] = {
    {"file", HOP_TYPE_PATH, AT(file)},
    {"level", HOP_TYPE_INT, AT(part), .max = G_MAXINT},
    {"format", HOP_TYPE_STRING, AT(format)},
    {"to", HOP_TYPE_PATH, AT(path)},
    {"embed-tilesets", HOP_TYPE_BOOL, AT(embeds_tilesets)},
    {"detach-templates", HOP_TYPE_BOOL, AT(detaches_templates)},
    {"repeat-edges", HOP_TYPE_BOOL, AT(repeats_edges)},
    {"on-save", HOP_TYPE_BOOL, AT(on_save)},
    {"scale", HOP_TYPE_REAL, AT(scale), .initial = "1", .min = 0.01, .max = 64},
    {0},
};
HopSchema hop_shared_export_schema = {HOP_SCHEMA(HopSharedExport, "export", export_fields)};
#undef AT

#define AT(member) offsetof(HopProject, member)
static const HopField fields[] = {
    {"path", HOP_TYPE_PATH, AT(path), .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE},
    {0},
};
HopSchema hop_project_schema = {HOP_SCHEMA(HopProject, "project", fields),
                                HOP_OFFSETS(AT(rules), AT(exports), AT(stamps), AT(legends)),
                                HOP_OFFSETS(AT(types))};

static int index_of_rule(const HopProject *project, HopRuleKind kind, const char *name)
{
    HOP_FOREACH (HopRule, rule, project->rules)
        if (rule->kind == kind && g_str_equal(rule->name, name))
            return (int)rule_index;
    return -1;
}

const HopRule *hop_project_find_rule(const HopProject *project, HopRuleKind kind, const char *name)
{
    return hop_list_get(project->rules, index_of_rule(project, kind, name));
}

void hop_project_set_rule(HopProject *project, HopRuleKind kind, const char *name, HopRole role)
{
    int index = index_of_rule(project, kind, name);
    HopRule *rule = index < 0 ? hop_list_append(&project->rules, hop_rule_new())
                              : hop_list_edit(&project->rules, index);
    HOP_SET(rule, kind, kind);
    HOP_SET_STRING(rule, name, name);
    HOP_SET(rule, role, role);
}

static int index_of_export(const HopProject *project, const char *file, int part)
{
    HOP_FOREACH (HopSharedExport, export, project->exports)
        if (export->part == part && g_str_equal(export->file, file))
            return (int)export_index;
    return -1;
}

const HopSharedExport *hop_project_find_export(const HopProject *project, const char *file,
                                               int part)
{
    return hop_list_get(project->exports, index_of_export(project, file, part));
}

HopSharedExport *hop_project_edit_export(HopProject *project, const char *file, int part)
{
    int index = index_of_export(project, file, part);
    HopSharedExport *export = index < 0
                                  ? hop_list_append(&project->exports, hop_shared_export_new())
                                  : hop_list_edit(&project->exports, index);
    HOP_SET_STRING(export, file, file);
    HOP_SET(export, part, part);
    return export;
}
