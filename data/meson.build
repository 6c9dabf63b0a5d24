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

# What the desktop reads, with the translations merged in.
desktop_files = []
foreach file : [
  ['.desktop.in', '.desktop', 'desktop', 'applications'],
  ['.metainfo.xml.in', '.metainfo.xml', 'xml', 'metainfo'],
  ['.mime.xml.in', '.xml', 'xml', 'mime/packages'],
]
  desktop_files += i18n.merge_file(
    input: app_id + file[0],
    output: app_id + file[1],
    type: file[2],
    po_dir: '../po',
    install: true,
    install_dir: get_option('datadir') / file[3],
  )
endforeach

foreach kind, suffix : {'scalable': '', 'symbolic': '-symbolic'}
  install_data('icons' / app_id + suffix + '.svg',
    install_dir: get_option('datadir') / 'icons' / 'hicolor' / kind / 'apps',
  )
endforeach

# The thumbnailer names the program in full, because its sandbox has a PATH of its own.
facts = {'bindir': get_option('prefix') / get_option('bindir'), 'version': meson.project_version()}
configure_file(input: app_id + '.thumbnailer.in', output: '@BASENAME@', configuration: facts,
  install_dir: get_option('datadir') / 'thumbnailers',
)
install_man(configure_file(input: 'tilehop.1.in', output: '@BASENAME@', configuration: facts))

foreach file, place : {
  'tilehop.bash': 'bash-completion/completions/tilehop',
  'tilehop.fish': 'fish/vendor_completions.d/tilehop.fish',
  'tilehop.zsh': 'zsh/site-functions/_tilehop',
}
  install_data('completion' / file, rename: place, install_dir: get_option('datadir'))
endforeach
