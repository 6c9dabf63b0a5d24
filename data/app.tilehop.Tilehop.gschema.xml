<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="app.tilehop.Tilehop.ColorScheme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="app.tilehop.Tilehop" path="/app/tilehop/Tilehop/">
    <key name="color-scheme" enum="app.tilehop.Tilehop.ColorScheme"><default>'system'</default></key>
    <key name="show-grid" type="b"><default>true</default></key>
    <key name="show-parallax" type="b"><default>true</default></key>
    <key name="show-animations" type="b"><default>true</default></key>
    <key name="show-boxes" type="b"><default>false</default></key>
    <key name="show-minimap" type="b"><default>true</default></key>
    <key name="show-trail" type="b"><default>true</default></key>
    <key name="show-jump-guide" type="b"><default>false</default></key>
    <key name="show-camera-frame" type="b"><default>false</default></key>
    <key name="dim-others" type="b"><default>false</default></key>
    <key name="right-erases" type="b"><default>false</default></key>
    <!-- The keys that the user chose, by action. -->
    <key name="keys" type="a{ss}"><default>{}</default></key>
    <!-- What "Run in My Game" starts, by the URI of the folder that it starts in. -->
    <key name="game-commands" type="a{ss}"><default>{}</default></key>
    <!-- Files, latest first, each with the id of the layer last used. -->
    <key name="recent" type="a(ayi)"><default>[]</default></key>
    <!-- The last export of each level and game: its format, its path and where that led, whether it
         embeds tilesets, detaches templates, repeats edges, runs at every save and is the project's,
         and a picture's scale. -->
    <key name="exports" type="a{s(sayaybbbbbd)}"><default>{}</default></key>
    <!-- Width, height, and whether it is maximised. -->
    <key name="window" type="(iib)"><default>(1280, 800, true)</default></key>
  </schema>
</schemalist>
