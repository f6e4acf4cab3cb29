// What the scenes are made of. A die's edge is 1, and y is up.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 3 }

#declare Glossy = finish { ambient 0.10 diffuse 0.75 specular 0.7 roughness 0.004 reflection 0.02 }
#declare Matt = finish { ambient 0.10 diffuse 0.75 specular 0.06 roughness 0.05 }

#macro Plastic(Colour) texture { pigment { srgb Colour } finish { Glossy } } #end
#macro Paint(Colour) texture { pigment { srgb Colour } finish { Matt } } #end
#macro Timber(Pale, Dark, Grain)
  texture {
    pigment {
      wood turbulence 0.09 color_map { [0.2 srgb Pale] [0.8 srgb Dark] [1 srgb Pale] }
      scale <1, 1, 9> * Grain rotate <4, 78, 0> translate <0, 3, 2> * Grain
    }
    finish { Matt specular 0.15 }
  }
#end
#macro Cloth(Colour)
  texture {
    pigment { granite color_map { [0 srgb Colour * 0.75] [1 srgb Colour * 1.25] } scale 0.4 }
    normal { quilted 0.5 scale 0.09 rotate y * 20 }
    finish { Matt specular 0 }
  }
#end

// Pips are dimples, cut by balls that stand a little proud of the face.
#macro Pip(Across, Down, Radius) sphere { <Across * 0.255, 0.5 + Radius * 0.75, Down * 0.255>, Radius * 1.25 } #end
#macro Pips(Face, Radius)
  union {
    #if (mod(Face, 2) = 1) Pip(0, 0, Radius) #else Pip(1, 1, Radius) Pip(-1, -1, Radius) #end
    #if (Face = 3 | Face = 5) Pip(1, 1, Radius) Pip(-1, -1, Radius) #end
    #if (Face > 3) Pip(1, -1, Radius) Pip(-1, 1, Radius) #end
    #if (Face = 6) Pip(1, 0, Radius) Pip(-1, 0, Radius) #end
    #if (Face = 1) Pip(0, 0, Radius * 0.5) #end // POV-Ray warns of a union of one
  }
#end

// A die about the origin, with Face on top. Ball is the radius that its corners are turned down to.
#macro Die(Face, Body, Ink, Ball, PipRadius)
  difference {
    intersection { superellipsoid { <0.12, 0.12> scale 0.5 } sphere { 0, Ball } texture { Body } }
    union {
      object { Pips(1, PipRadius) }
      object { Pips(6, PipRadius) rotate x * 180 }
      object { Pips(2, PipRadius) rotate x * 90 }
      object { Pips(5, PipRadius) rotate x * -90 }
      object { Pips(3, PipRadius) rotate z * 90 }
      object { Pips(4, PipRadius) rotate z * -90 }
      texture { Ink }
    }
    bounded_by { box { -0.501, 0.501 } }
    #switch (Face)
      #case (2) rotate x * -90 #break
      #case (3) rotate z * -90 #break
      #case (4) rotate z * 90 #break
      #case (5) rotate x * 90 #break
      #case (6) rotate x * 180 #break
    #end
  }
#end

#macro Ground(Surface) plane { y, -0.02 texture { Surface } } #end

// A glazed bowl whose flat floor, of that radius, is at y = 0.
#macro Bowl(Radius, Colour)
  union {
    cylinder { -y * 0.01, 0, Radius }
    intersection { torus { Radius, 1.3 translate y * 1.3 } plane { y, 1.3 } cylinder { -y, y * 2, Radius inverse } clipped_by { plane { y, 1.29 } cylinder { -y, y * 2, Radius + 0.001 inverse } } }
    torus { Radius + 1.38, 0.12 translate y * 1.3 }
    texture { pigment { srgb Colour } finish { Glossy specular 0.3 } }
  }
#end

// A lamp of some breadth, so that shadows have soft edges, and the room's own light.
#macro Lamp(Place, Colour, Breadth)
  light_source { Place, rgb Colour area_light x * Breadth, z * Breadth, 4, 4 adaptive 0 circular orient }
  light_source { <-Place.x, 30, -Place.z>, rgb Colour * 0.3 shadowless }
#end
