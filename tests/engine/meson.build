unit_tests += {'engine': {'lib': engine_lib, 'uses': [], 'names': [
  'actors',
  'camera',
  'movement',
  'random',
  'shape',
]}}

benchmark('step', executable('bench-step', 'bench-step.c', dependencies: engine, build_by_default: false))
