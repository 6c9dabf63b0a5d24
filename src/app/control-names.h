/* Names each control for screen readers, and gives it its tooltip, as it first comes into sight.
 * Doing it here leaves no panel or dialog a chance to forget. */
#pragma once

void hop_name_controls_when_shown(void);
