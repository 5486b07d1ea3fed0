"use strict";exports.id=1397,exports.ids=[1397],exports.modules={61397:(function(B,l,g){g.d(l,{$:()=>h,W:()=>m});const _=200;function m(s,f,n){const e=s.filter(({items:t})=>t.length>0),i=e.map(({items:t})=>Buffer.byteLength(t.join("")));let r=f-e.length*(_+Buffer.byteLength(n)),o="";for(const[t,{heading:u,items:a}]of e.entries()){const b=i.slice(t+1).reduce((x,y)=>x+y,0),p=r/(e.length-t),c=h(a,Math.max(p,r-b));r-=Buffer.byteLength(c.join("")),u&&(o+=`
### ${u}
`),o+=c.join("");const d=a.length-c.length;d>0&&(o+=`
${d} more did not fit here, and ${d===1?"is":"are"} in the ${n}.
`)}return o}function h(s,f){const n=[];let e=0;for(const i of s){if(e+=Buffer.byteLength(i),e>f)break;n.push(i)}return n}})};
