# A unit test is tests/FOLDER/test-NAME.c, named in tests/FOLDER/meson.build as
#   unit_tests += {'FOLDER': {'lib': ..., 'uses': [...], 'names': [...]}}
# One that uses support/random-map.h adds `random_map` to its 'uses'.
unit_tests = {}
subdir('edit')
random_map = declare_dependency(
  link_with: static_library('hop-random-map', 'support/random-map.c',
    dependencies: formats, include_directories: src_include),
  dependencies: formats,
  include_directories: include_directories('.'),
)
subdir('editing')
subdir('engine')
subdir('export')
subdir('formats')
subdir('fuzz')
subdir('levels')
subdir('merge')
subdir('model')
subdir('render')
subdir('play')

test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
}

foreach folder, suite : unit_tests
  foreach name : suite['names']
    test(name,
      executable('test-@0@-@1@'.format(folder, name), folder / 'test-@0@.c'.format(name),
        link_whole: suite['lib'],
        dependencies: [gio, libm] + suite['uses'],
        include_directories: src_include,
      ),
      suite: folder, protocol: 'tap', env: test_env, timeout: 300,
    )
  endforeach
endforeach

# The command line and the window are tested from outside, by pytest.
pytest = find_program('pytest-3', required: false, disabler: true)
foreach folder : ['cli', 'gui']
  test(folder, pytest,
    args: [
      meson.current_source_dir() / folder,
      '--junitxml', meson.project_build_root() / 'meson-logs' / 'pytest-@0@.xml'.format(folder),
    ],
    depends: catalogues[0] + desktop_files + [tilehop, schema],
    env: {'TILEHOP': tilehop.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
    suite: 'outside', timeout: 1200, priority: 1,
  )
endforeach
