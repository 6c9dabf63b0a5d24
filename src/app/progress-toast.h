/* A toast with a progress bar, for work on another thread that turns out to take long. */
#pragma once

#include "model/progress.h"

#include <gio/gio.h>

/* `progress` has to last as long as the task. The bar only pulses while that is at 0. */
void hop_progress_toast_follow(GTask *task, const char *activity, const HopProgress *progress);
