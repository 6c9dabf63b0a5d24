formats_sources += files(
  'characters.c',
  'export.c',
  'grid.c',
  'layout.c',
  'legend.c',
  'lines.c',
  'refuse.c',
  'separated.c',
  'write.c',
)
