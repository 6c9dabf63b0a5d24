render_sources = files(
  'arcs.c',
  'art.c',
  'blend.c',
  'figures.c',
  'findings.c',
  'grid.c',
  'image-layer.c',
  'look.c',
  'object-layer.c',
  'patch.c',
  'png-writer.c',
  'raster.c',
  'reach.c',
  'reduce.c',
  'renderer.c',
  'sketch.c',
  'sprites.c',
  'squares.c',
  'text.c',
  'tile-layer.c',
  'tile.c',
)

render_uses = [model, cairo, pango, png]
render_lib = static_library('hop-render', render_sources, dependencies: render_uses)
render = declare_dependency(link_with: render_lib, dependencies: render_uses)
