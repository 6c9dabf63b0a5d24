<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/tilehop/Tilehop/exports">
    <file>love/main.lua</file>
    <file>love/tilehop.lua</file>
    <file>phaser/index.html</file>
    <file>phaser/package.json</file>
    <file>phaser/scene.js</file>
  </gresource>
</gresources>
