/* For the roles sheet: the layers, object names and grid symbols of a map made elsewhere, each with
 * a guess at its role from its name and its shape. */
#pragma once

#include "engine/settings.h"
#include "model/map.h"

typedef struct {
    HopRuleKind kind;
    char *name;
    guint count;   /* of cells or objects */
    HopCell cell;  /* a tile that shows it, or 0 */
    HopRole role;  /* that it has now; may be HOP_ROLE_UNSET */
    HopRole guess; /* mostly the same where it has one. Unset leaves it to its tiles, or to its
                      layer. */
    gboolean of_objects;
    gboolean is_stated;     /* by a property, which no rule overrides */
    gboolean has_own_roles; /* a layer, some of whose tiles state theirs */
} HopSurveyEntry;

#define HOP_FOREACH_ENTRY(entry, entries)                                                          \
    for (HopSurveyEntry *entry = (HopSurveyEntry *)(entries)->data;                                \
         entry != (HopSurveyEntry *)(entries)->data + (entries)->len; entry++)

/* Of HopSurveyEntry: symbols, or else tile layers; then object layers and names. */
GArray *hop_survey(const HopMap *map);
HopMode hop_survey_guess_mode(const HopMap *map, const GArray *entries); /* unless it is set */

/* Makes each entry's `guess` a rule of the map's project, where it differs from its role. */
void hop_survey_apply(HopMap *map, const GArray *entries);
/* Sets the mode in the project, unless it has to be the map's own. */
void hop_survey_apply_mode(HopMap *map, HopMode mode);
