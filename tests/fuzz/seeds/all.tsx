<tileset name="sheet" class="Ground" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="12" columns="4" backgroundcolor="#202020" objectalignment="bottom" tilerendersize="grid" fillmode="preserve-aspect-fit">
  <editorsettings>
   <export target="out/sheet.lua" format="lua"/>
  </editorsettings>
  <tileoffset x="1" y="-2"/>
  <grid orientation="isometric" width="16" height="8"/>
  <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="1"/>
  <properties>
   <property name="season" value="spring"/>
  </properties>
  <image source="sheet.png" trans="ff00ff" width="72" height="54"/>
  <tile id="5" type="spikes" probability="0.25">
   <properties>
    <property name="role" value="hazard"/>
    <property name="tilehop:order" value="2"/>
    <property name="tilehop:symbol" value="^"/>
   </properties>
   <objectgroup draworder="index">
    <object id="1" x="0" y="8" width="16" height="8"/>
   </objectgroup>
   <animation>
    <frame tileid="5" duration="100"/>
    <frame tileid="6" duration="250"/>
   </animation>
  </tile>
  <wangsets>
   <wangset name="Soil" class="Natural" type="corner" tile="0">
    <wangcolor name="Grass" class="Soft" color="#00ff00" tile="1" probability="0.5"/>
    <wangcolor name="Mud" color="#804000" tile="-1" probability="1"/>
    <wangtile tileid="11" wangid="0,1,0,2,0,1,0,2"/>
   </wangset>
  </wangsets>
  <tilehop-extra place="top" text=" A tileset with every field."/>
 </tileset>
