unit_tests += {'engine': {'lib': engine_lib, 'uses': [], 'names': [
  'actors',
  'camera',
  'movement',
  'random',
  'shape',
]}}
