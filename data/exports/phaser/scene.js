// Shows a level that Tilehop exported, and scrolls over it with the arrow keys. Add ?level=NAME to
// the address for another level. This file is yours: no export replaces it. CC0.

const property = (thing, name) => thing.properties?.find((entry) => entry.name === name)?.value;

class LevelScene extends Phaser.Scene {
  preload() {
    this.load.json('levels', 'levels.json');
    this.load.once('filecomplete-json-levels', (key, type, list) => {
      const name = new URLSearchParams(location.search).get('level');
      this.loadLevel(list.levels.find((level) => level.name === name)?.file ?? list.start);
    });
  }

  // Each image's key is its path as the level gives it.
  loadLevel(file) {
    this.load.tilemapTiledJSON('level', file);
    this.load.once('filecomplete-tilemapJSON-level', () => {
      this.level = this.cache.tilemap.get('level').data;
      for (const { image } of [...this.level.tilesets, ...this.level.layers]) {
        if (image) this.load.image(image, `levels/${image}`);
      }
    });
  }

  create() {
    this.map = this.make.tilemap({ key: 'level' });
    this.level.tilesets.forEach((sheet, i) => this.map.tilesets[i].setImage(this.textures.get(sheet.image)));
    this.parts = [];
    for (const layer of this.level.layers) {
      const parts = layer.type === 'tilelayer' ? [this.addTiles(layer)]
        : layer.type === 'objectgroup' ? layer.objects.filter((o) => o.gid).map((o) => this.addObject(o, layer))
        : layer.image ? [this.addPicture(layer)] : [];
      for (const part of parts) this.dress(part, layer);
    }
    const camera = this.cameras.main;
    if (this.level.backgroundcolor) camera.setBackgroundColor(`#${this.level.backgroundcolor.slice(-6)}`);
    const keys = this.input.keyboard.createCursorKeys();
    this.controls = new Phaser.Cameras.Controls.FixedKeyControl({ camera, ...keys, speed: 0.5 });
  }

  // Give a layer that this returns to physics.add.collider(), and its solid tiles stop a body.
  addTiles(data) {
    const layer = this.map.createLayer(data.name, this.map.tilesets);
    if (property(data, 'collides')) layer.setCollisionByExclusion([-1]);
    else if (!property(data, 'role')) layer.setCollisionByProperty({ collides: true });
    const reach = Math.max(...this.level.tilesets.map((sheet) => Math.max(sheet.tilewidth, sheet.tileheight)), 0);
    layer.setCullPadding(1 + Math.ceil(reach / this.map.tileWidth), 1 + Math.ceil(reach / this.map.tileHeight));
    if (this.level.orientation !== 'orthogonal') this.layOut(layer, data);
    return layer;
  }

  // Phaser has its own idea of the other grids; this puts each tile where the editor has it.
  layOut(layer, data) {
    const tiles = layer.layer.data.flat().filter((tile) => tile?.index > 0);
    for (const tile of tiles) {
      [tile.pixelX, tile.pixelY] = this.corner(tile.x + (data.startx ?? 0), tile.y + (data.starty ?? 0));
    }
    if (this.level.orientation !== 'oblique') tiles.sort((a, b) => a.pixelY - b.pixelY || a.pixelX - b.pixelX);
    layer.setPosition(data.offsetx ?? 0, data.offsety ?? 0).cullCallback = () => tiles;
  }

  corner(column, row) {
    const { tilewidth: w, tileheight: h, hexsidelength: side = 0, skewx = 0, skewy = 0 } = this.level;
    const shift = (index) => +((index & 1) === +(this.level.staggerindex === 'odd'));
    if (this.level.orientation === 'isometric') {
      return [(column - row + this.level.height - 1) * w / 2, (column + row) * h / 2];
    }
    if (this.level.orientation === 'oblique') return [column * w + (row + 1) * skewx, row * h + column * skewy];
    if (this.level.staggeraxis === 'x') {
      return [column * (((w - side) >> 1) + side), (2 * row + shift(column) + 2) * (h >> 1) - h];
    }
    const slope = (h - side) >> 1;
    return [(2 * column + shift(row)) * (w >> 1), (row + 1) * (slope + side) + slope - h];
  }

  place({ x, y }) {
    const { tilewidth: w, tileheight: h, skewx = 0, skewy = 0 } = this.level;
    if (this.level.orientation === 'isometric') return [((x - y) / h + this.level.height) * w / 2, (x + y) / 2];
    return [x + y * skewx / h, y + x * skewy / w];
  }

  addObject(object, layer) {
    const gid = object.gid & 0xfffffff;
    const sheet = this.map.tilesets.find((tileset) => tileset.containsTileIndex(gid));
    const { x: left, y: top } = sheet.getTileTextureCoordinates(gid);
    sheet.image.add(gid, 0, left, top, sheet.tileWidth, sheet.tileHeight);
    sheet.image.firstFrame = '__BASE';
    const [x, y] = this.place(object);
    return this.add.image(x + (layer.offsetx ?? 0), y + (layer.offsety ?? 0), sheet.image, gid)
      .setOrigin(0, 1).setDisplaySize(object.width, object.height).setAngle(object.rotation)
      .setFlip(!!(object.gid & 0x80000000), !!(object.gid & 0x40000000))
      .setVisible(object.visible).setAlpha(object.opacity ?? 1)
      .setName(object.name).setData('role', property(object, 'role'));
  }

  // A repeating picture is as many copies as cover the level and a window on each side of it.
  addPicture(layer) {
    const { width, height } = this.textures.getFrame(layer.image);
    const across = layer.repeatx ? Math.ceil((this.map.widthInPixels + screen.width) / width) : 0;
    const down = layer.repeaty ? Math.ceil((this.map.heightInPixels + screen.height) / height) : 0;
    const copies = this.add.blitter(layer.offsetx ?? 0, layer.offsety ?? 0, layer.image);
    for (let row = -down; row <= down; row++) {
      for (let column = -across; column <= across; column++) copies.create(column * width, row * height);
    }
    return copies;
  }

  dress(part, layer) {
    const tint = (layer.tintcolor ?? '#ffffff').slice(1).padStart(8, 'f');
    const own = layer.type === 'objectgroup' ? part.alpha : 1;
    part.setVisible(part.visible && layer.visible).setAlpha(own * layer.opacity * parseInt(tint.slice(0, 2), 16) / 255);
    if (layer.tintcolor) {
      for (const each of part.children?.list ?? [part]) each.setTint(parseInt(tint.slice(2), 16));
    }
    part.setScrollFactor(layer.parallaxx ?? 1, layer.parallaxy ?? 1);
    this.parts.push(part);
  }

  update(time, delta) {
    this.controls.update(delta);
  }
}
