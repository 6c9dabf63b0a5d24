export_sources = files(
  'export.c',
  'picture.c',
)

export_uses = [formats, render]
export_lib = static_library('hop-export', export_sources, dependencies: export_uses)
export = declare_dependency(link_with: export_lib, dependencies: export_uses)
