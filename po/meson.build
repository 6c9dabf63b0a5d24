catalogues = i18n.gettext('tilehop', preset: 'glib', args: '--package-version=' + meson.project_version())
alias_target('program', catalogues[0] + [tilehop, schema])
