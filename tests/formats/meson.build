unit_tests += {'formats': {'lib': formats_lib, 'uses': formats_uses + [random_map], 'names': [
  'draft',
  'grid',
  'import',
  'level',
  'level-errors',
  'save',
  'tiled',
  'tiled-errors',
]}}
