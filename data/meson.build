# Looked up directly rather than registered, so that it survives being linked from a static library.
art_resources = gnome.compile_resources('art-resources', 'art/art.gresource.xml',
  source_dir: 'art',
  c_name: 'hop_art',
  extra_args: '--manual-register',
)
