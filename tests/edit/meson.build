unit_tests += {'edit': {'lib': edit_lib, 'uses': edit_uses, 'names': [
  'layers',
  'objects',
  'paint',
  'selection',
  'terrain',
]}}
