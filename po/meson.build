# build-aux/translate keeps the files here up to date.
catalogues = i18n.gettext('tilehop')

# All that is installed, and no tests.
alias_target('program', catalogues[0] + desktop_files + [tilehop, schema])
