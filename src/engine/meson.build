engine_sources = files(
  'camera.c',
  'fixed.c',
  'role.c',
  'shape.c',
)

engine_lib = static_library('hop-engine', engine_sources, include_directories: src_include)
engine = declare_dependency(link_with: engine_lib, include_directories: src_include)
