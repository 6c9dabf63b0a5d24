<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/tilehop/Tilehop/art">
    <file>hero.png</file>
    <file>hero.tileset</file>
    <file>meadow.png</file>
    <file>meadow.tileset</file>
    <file>new-platformer.level</file>
    <file>new-top-down.level</file>
    <file>ship.png</file>
    <file>ship.tileset</file>
    <file>sky-clouds.png</file>
    <file>sky-far.png</file>
    <file>sky-near.png</file>
    <file>stars-far.png</file>
    <file>stars-near.png</file>
    <file>things.png</file>
    <file>things.tileset</file>
    <file>village.png</file>
    <file>village.tileset</file>
  </gresource>
</gresources>
