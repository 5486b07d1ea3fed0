export const id=2893,ids=[2893],modules={42893:((E,s,t)=>{t.d(s,{renderInit:()=>r});var o=t(77204),d=t(46627);function r({files:l,next:p},_){const I=l.map(({path:n,action:e})=>`${_(e==="kept"?"dim":"green",e.padEnd(9))} ${(0,o.Ig)(n)}`),c=p.map((n,e)=>`${e+1}. ${(0,o.Ig)(n).replaceAll(`
`,`
   `)}`);return`${(0,d.fI)(_("bold","Files"),[I])}

${(0,d.fI)(_("bold","Left to do"),[c])}`}})};
