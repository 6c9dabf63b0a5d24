/* When freed memory goes back to the system. Fresh pages cost more than most of the work that is
 * done in them, so it is kept until a level is closed. */
#pragma once

void hop_heap_keep_freed(void); /* before any other thread starts */
void hop_heap_release_soon(void);
