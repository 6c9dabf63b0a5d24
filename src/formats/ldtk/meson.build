formats_sources += files(
  'art.c',
  'entities.c',
  'ldtk.c',
  'level.c',
  'tiles.c',
  'values.c',
)
