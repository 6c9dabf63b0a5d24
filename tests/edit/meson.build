unit_tests += {'edit': {'lib': edit_lib, 'uses': edit_uses, 'names': [
  'chunks',
  'entries',
  'layers',
  'objects',
  'paint',
  'reload',
  'selection',
  'terrain',
  'threads',
]}}
