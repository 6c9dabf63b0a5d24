formats_sources += files(
  'kinds.c',
  'names.c',
  'origin.c',
  'read-cells.c',
  'read-map.c',
  'read.c',
  'symbols.c',
  'syntax.c',
  'write-cells.c',
  'write-fields.c',
  'write-roots.c',
  'write.c',
)
