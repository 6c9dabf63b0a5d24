#include "app/progress-toast.h"

#include "app/window.h"

#define PATIENCE_MILLISECONDS 400
#define TICK_MILLISECONDS 60
#define BAR_WIDTH 240

typedef struct {
    char *activity;
    const HopProgress *progress;
    guint timer;
    AdwToast *toast;
} Follower;

static AdwToast *dup_toast(const char *activity)
{
    GApplication *application = g_application_get_default();
    for (GList *at = gtk_application_get_windows(GTK_APPLICATION(application)); at; at = at->next) {
        if (!HOP_IS_WINDOW(at->data))
            continue;
        GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "text", activity, "show-text", TRUE,
                                      "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-request",
                                      BAR_WIDTH, "valign", GTK_ALIGN_CENTER, NULL);
        gtk_widget_add_css_class(bar, "wait");
        gtk_accessible_update_property(GTK_ACCESSIBLE(bar), GTK_ACCESSIBLE_PROPERTY_LABEL, activity,
                                       -1);
        AdwToast *toast = g_object_ref(hop_window_toast(at->data, "%s", activity));
        g_object_set(toast, "custom-title", bar, "timeout", 0, NULL);
        return toast;
    }
    return NULL;
}

static void on_tick(gpointer data)
{
    Follower *follower = data;
    follower->timer = g_timeout_add_once(TICK_MILLISECONDS, on_tick, follower);
    if (!follower->toast && !(follower->toast = dup_toast(follower->activity)))
        return;
    GtkProgressBar *bar = GTK_PROGRESS_BAR(adw_toast_get_custom_title(follower->toast));
    double fraction = follower->progress->fraction;
    if (fraction > 0)
        gtk_progress_bar_set_fraction(bar, fraction);
    else
        gtk_progress_bar_pulse(bar);
}

static void on_completed(Follower *follower)
{
    g_source_remove(follower->timer);
    if (follower->toast)
        adw_toast_dismiss(follower->toast);
    g_clear_object(&follower->toast);
    g_free(follower->activity);
    g_free(follower);
}

void hop_progress_toast_follow(GTask *task, const char *activity, const HopProgress *progress)
{
    Follower *follower = g_new(Follower, 1);
    *follower = (Follower){g_strdup(activity), progress,
                           g_timeout_add_once(PATIENCE_MILLISECONDS, on_tick, follower)};
    g_signal_connect_swapped(task, "notify::completed", G_CALLBACK(on_completed), follower);
}
