model_sources = files(
  'aseprite.c',
  'cells.c',
  'custom-type.c',
  'error.c',
  'field.c',
  'file.c',
  'geometry.c',
  'gids.c',
  'image.c',
  'instance.c',
  'layer.c',
  'list.c',
  'map.c',
  'merge.c',
  'node.c',
  'object-geometry.c',
  'object-index.c',
  'object.c',
  'path.c',
  'project.c',
  'property.c',
  'record.c',
  'roles.c',
  'symbols.c',
  'sheet.c',
  'tileset.c',
  'value.c',
  'wang.c',
)

model_uses = [engine, gio, pixbuf, libm]
model_lib = static_library('hop-model', model_sources, art_resources, dependencies: model_uses)
model = declare_dependency(link_with: model_lib, dependencies: model_uses)
