engine_sources = files(
  'actor.c',
  'ball.c',
  'body.c',
  'camera.c',
  'cannon.c',
  'earlier.c',
  'fixed.c',
  'game.c',
  'history.c',
  'index.c',
  'move.c',
  'near.c',
  'patrol.c',
  'place.c',
  'pool.c',
  'ride.c',
  'role.c',
  'settings.c',
  'shape.c',
  'steer.c',
  'sweep.c',
  'touch.c',
  'view.c',
  'world.c',
)

engine_lib = static_library('hop-engine', engine_sources, include_directories: src_include)
engine = declare_dependency(link_with: engine_lib, include_directories: src_include)
