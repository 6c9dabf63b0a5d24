/* Draws one part of a check's findings on a canvas. It keeps them as squares that are fixed to the
 * map, so that panning and painting cost nothing, and a report that looks the same costs nothing.
 */
#pragma once

#include "app/canvas.h"
#include "play/check.h"
#include "render/findings.h"

typedef struct HopFindingsPainter HopFindingsPainter;

HopFindingsPainter *hop_findings_painter_new(HopShown part);
void hop_findings_painter_free(HopFindingsPainter *painter);

/* With no report it draws nothing, and lets go of all that it kept. */
void hop_findings_painter_snapshot(HopFindingsPainter *painter, HopReport *report,
                                   HopCanvas *canvas, GtkSnapshot *snapshot);
