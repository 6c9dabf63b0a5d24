unit_tests += {'model': {'lib': model_lib, 'uses': model_uses, 'names': [
  'cells',
  'file',
  'geometry',
  'map',
]}}
