formats_sources = files(
  'arena.c',
  'draft.c',
  'format.c',
  'json.c',
  'level.c',
  'level-list.c',
  'links.c',
  'node-log-read.c',
  'node-log-write.c',
  'node-names.c',
  'numbers.c',
  'on-disk.c',
  'pasted.c',
  'templates.c',
  'world.c',
  'project-file.c',
  'save.c',
)
subdir('grid')
subdir('ldtk')
subdir('level')
subdir('tiled')

formats_uses = [model, expat, jansson, deflate, zstd]
formats_lib = static_library('hop-formats', formats_sources, dependencies: formats_uses)
formats = declare_dependency(link_with: formats_lib, dependencies: formats_uses)
