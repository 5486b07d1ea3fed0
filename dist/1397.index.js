export const id=1397,ids=[1397],modules={61397:((B,l,g)=>{g.d(l,{$:()=>h,W:()=>m});const _=200;function m(s,f,n){const e=s.filter(({items:t})=>t.length>0),o=e.map(({items:t})=>Buffer.byteLength(t.join("")));let r=f-e.length*(_+Buffer.byteLength(n)),i="";for(const[t,{heading:u,items:a}]of e.entries()){const b=o.slice(t+1).reduce((x,y)=>x+y,0),p=r/(e.length-t),c=h(a,Math.max(p,r-b));r-=Buffer.byteLength(c.join("")),u&&(i+=`
### ${u}
`),i+=c.join("");const d=a.length-c.length;d>0&&(i+=`
${d} more did not fit here, and ${d===1?"is":"are"} in the ${n}.
`)}return i}function h(s,f){const n=[];let e=0;for(const o of s){if(e+=Buffer.byteLength(o),e>f)break;n.push(o)}return n}})};
