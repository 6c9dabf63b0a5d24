# Looked up directly rather than registered, so that it survives being linked from a static library.
art_resources = gnome.compile_resources('art-resources', 'art/art.gresource.xml',
  source_dir: 'art',
  c_name: 'hop_art',
  extra_args: '--manual-register',
)

export_resources = gnome.compile_resources('export-resources', 'exports/exports.gresource.xml',
  source_dir: 'exports',
  c_name: 'hop_export',
  extra_args: '--manual-register',
)

icon_resources = gnome.compile_resources('icon-resources', 'icons/icons.gresource.xml',
  source_dir: 'icons',
  c_name: 'hop_icons',
)

# Kept in the program's own data folder, so that installing needs no step of the system's.
schema = custom_target('schema',
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: ['glib-compile-schemas', '--strict', '--targetdir=@OUTDIR@', meson.current_source_dir()],
  install: true,
  install_dir: get_option('datadir') / 'tilehop',
)

# The samples, where the program looks for them: beside the schema.
install_subdir('../maps', install_dir: get_option('datadir') / 'tilehop')
run_command('ln', '-sfn', meson.project_source_root() / 'maps', meson.current_build_dir() / 'maps',
  check: true,
)

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)
install_data(app_id + '.mime.xml',
  rename: app_id + '.xml',
  install_dir: get_option('datadir') / 'mime' / 'packages',
)
foreach kind, suffix : {'scalable': '', 'symbolic': '-symbolic'}
  install_data('icons' / app_id + suffix + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / kind / 'apps',
  )
endforeach
