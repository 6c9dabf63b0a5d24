#include "app/clipboard.h"

#include "formats/level.h"

static void on_written(GObject *stream, GAsyncResult *result, gpointer serializer)
{
    GError *error = NULL;
    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, &error))
        gdk_content_serializer_return_success(serializer);
    else
        gdk_content_serializer_return_error(serializer, error);
}

static void on_text_made(GObject *source, GAsyncResult *result, gpointer serializer)
{
    char *text = g_task_propagate_pointer(G_TASK(result), NULL);
    gdk_content_serializer_set_task_data(serializer, text, g_free);
    g_output_stream_write_all_async(gdk_content_serializer_get_output_stream(serializer), text,
                                    strlen(text), gdk_content_serializer_get_priority(serializer),
                                    gdk_content_serializer_get_cancellable(serializer), on_written,
                                    serializer);
}

static void make_text(GTask *task, gpointer source, gpointer piece, GCancellable *cancellable)
{
    g_task_return_pointer(task, hop_level_to_string(piece), g_free);
}

static void serialize(GdkContentSerializer *serializer)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_text_made, serializer);
    g_task_set_task_data(task, g_value_get_boxed(gdk_content_serializer_get_value(serializer)),
                         NULL);
    g_task_run_in_thread(task, make_text);
}

static GType get_piece_type(void)
{
    static GType type;
    if (!type) {
        type = g_boxed_type_register_static("HopPiece", (GBoxedCopyFunc)hop_ref,
                                            (GBoxedFreeFunc)hop_unref);
        gdk_content_register_serializer(type, "text/plain;charset=utf-8", serialize, NULL, NULL);
    }
    return type;
}

void hop_clipboard_set_piece(GdkClipboard *clipboard, const HopMap *piece)
{
    gdk_clipboard_set(clipboard, get_piece_type(), piece);
}

HopMap *hop_clipboard_dup_piece(GdkClipboard *clipboard)
{
    GdkContentProvider *content = gdk_clipboard_get_content(clipboard);
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, get_piece_type());
    return content && gdk_content_provider_get_value(content, &value, NULL)
               ? g_value_dup_boxed(&value)
               : NULL;
}
