<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/tilehop/Tilehop/icons">
    <file alias="scalable/apps/app.tilehop.Tilehop.svg">app.tilehop.Tilehop.svg</file>
    <file alias="scalable/apps/app.tilehop.Tilehop-symbolic.svg">app.tilehop.Tilehop-symbolic.svg</file>
    <file>scalable/actions/hop-brush-symbolic.svg</file>
    <file>scalable/actions/hop-capsule-symbolic.svg</file>
    <file>scalable/actions/hop-collision-symbolic.svg</file>
    <file>scalable/actions/hop-dice-symbolic.svg</file>
    <file>scalable/actions/hop-ellipse-symbolic.svg</file>
    <file>scalable/actions/hop-eraser-symbolic.svg</file>
    <file>scalable/actions/hop-fill-symbolic.svg</file>
    <file>scalable/actions/hop-flip-h-symbolic.svg</file>
    <file>scalable/actions/hop-flip-v-symbolic.svg</file>
    <file>scalable/actions/hop-grid-symbolic.svg</file>
    <file>scalable/actions/hop-layer-group-symbolic.svg</file>
    <file>scalable/actions/hop-layer-image-symbolic.svg</file>
    <file>scalable/actions/hop-layer-objects-symbolic.svg</file>
    <file>scalable/actions/hop-layer-tiles-symbolic.svg</file>
    <file>scalable/actions/hop-line-symbolic.svg</file>
    <file>scalable/actions/hop-locked-symbolic.svg</file>
    <file>scalable/actions/hop-mirror-h-symbolic.svg</file>
    <file>scalable/actions/hop-mirror-v-symbolic.svg</file>
    <file>scalable/actions/hop-object-points-symbolic.svg</file>
    <file>scalable/actions/hop-object-select-symbolic.svg</file>
    <file>scalable/actions/hop-picker-symbolic.svg</file>
    <file>scalable/actions/hop-point-symbolic.svg</file>
    <file>scalable/actions/hop-polygon-symbolic.svg</file>
    <file>scalable/actions/hop-polyline-symbolic.svg</file>
    <file>scalable/actions/hop-reach-symbolic.svg</file>
    <file>scalable/actions/hop-rectangle-symbolic.svg</file>
    <file>scalable/actions/hop-resize-symbolic.svg</file>
    <file>scalable/actions/hop-route-symbolic.svg</file>
    <file>scalable/actions/hop-same-tile-symbolic.svg</file>
    <file>scalable/actions/hop-select-symbolic.svg</file>
    <file>scalable/actions/hop-shape-symbolic.svg</file>
    <file>scalable/actions/hop-stamp-symbolic.svg</file>
    <file>scalable/actions/hop-terrain-symbolic.svg</file>
    <file>scalable/actions/hop-text-symbolic.svg</file>
    <file>scalable/actions/hop-tile-object-symbolic.svg</file>
    <file>scalable/actions/hop-turn-left-symbolic.svg</file>
    <file>scalable/actions/hop-turn-right-symbolic.svg</file>
    <file>scalable/actions/hop-unlocked-symbolic.svg</file>
    <file>scalable/actions/hop-wand-symbolic.svg</file>
  </gresource>
</gresources>
