<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/tilehop/Tilehop">
    <file>style.css</file>
    <file>add-property.ui</file>
    <file>atlas-dialog.ui</file>
    <file>command-search.ui</file>
    <file>gallery-card.ui</file>
    <file>gallery.ui</file>
    <file>generator.ui</file>
    <file>inspector.ui</file>
    <file>layer-row.ui</file>
    <file>layers-panel.ui</file>
    <file>levels-page.ui</file>
    <file>new-level.ui</file>
    <file>objects-page.ui</file>
    <file>palette.ui</file>
    <file>preferences.ui</file>
    <file>resize.ui</file>
    <file>problem-list.ui</file>
    <file>shelf.ui</file>
    <file>status-bar.ui</file>
    <file>tiles-page.ui</file>
    <file>tool-options.ui</file>
    <file>verdict-bar.ui</file>
    <file>window.ui</file>
  </gresource>
</gresources>
