<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tilehop-level">
    <comment>Tilehop level</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.level"/>
  </mime-type>
</mime-info>
