- path: src/route.js
  oldText: "// The old router was retired in 3.0.\nconst USE_OLD_ROUTER = false;\n\n"
  newText: ""
- path: src/route.js
  oldText: |2
      if (USE_OLD_ROUTER) {
        return routes.find((route) => path.startsWith(route.path));
      }
  newText: ""
