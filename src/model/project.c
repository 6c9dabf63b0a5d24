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

#define AT(member) offsetof(HopProject, member)
static const HopField fields[] = {
    {"path", HOP_TYPE_PATH, AT(path), .flags = HOP_FIELD_STRUCTURE | HOP_FIELD_OF_FILE},
    {0},
};
HopSchema hop_project_schema = {HOP_SCHEMA(HopProject, "project", fields),
                                HOP_OFFSETS(AT(rules), AT(stamps), AT(legends)),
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
