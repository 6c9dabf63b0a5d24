unit_tests += {'export': {'lib': export_lib, 'uses': export_uses + [random_map], 'names': ['outputs']}}
