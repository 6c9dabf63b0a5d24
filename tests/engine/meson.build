unit_tests += {'engine': {'lib': engine_lib, 'uses': [], 'names': [
  'camera',
  'shape',
]}}
