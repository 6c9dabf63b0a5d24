project('tilehop', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
app_id = 'app.tilehop.Tilehop'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DGETTEXT_PACKAGE="tilehop"',
  '-DHOP_VERSION="@0@"'.format(meson.project_version()),
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wformat-security',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wvla',
  language: 'c',
)

libm = cc.find_library('m')
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system')
cairo = dependency('cairo', include_type: 'system')
pango = dependency('pangocairo', include_type: 'system')
png = dependency('libpng', include_type: 'system')
expat = dependency('expat')
jansson = dependency('jansson')
deflate = dependency('libdeflate')
zstd = dependency('libzstd')
gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

subdir('data')
subdir('ui')
subdir('src')
subdir('po')
subdir('tests')
