Creator "drbc"
graph
[
  # A comment
  node [ id 1 label "Caf&#233; &amp; bar" graphics [ id 9 fill "#ff0000" ] ]
  node [ id 2 label "Mill" ]
  node [ id 3 ]
  node [ id 4 ]
  edge [ source 1 target 2 weight 2 ]
  edge [ weight 0.5 target 3 source 2 ]
  directed 0
]
