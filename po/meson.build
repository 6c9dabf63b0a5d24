catalogues = i18n.gettext('tilehop', preset: 'glib', args: '--package-version=' + meson.project_version())

# All that is installed, and no tests.
alias_target('program', catalogues[0] + desktop_files + [tilehop, schema])
