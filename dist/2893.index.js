"use strict";exports.id=2893,exports.ids=[2893],exports.modules={42893:(function(E,o,t){t.d(o,{renderInit:()=>r});var s=t(77204),d=t(46627);function r({files:l,next:p},_){const I=l.map(({path:n,action:e})=>`${_(e==="kept"?"dim":"green",e.padEnd(9))} ${(0,s.Ig)(n)}`),u=p.map((n,e)=>`${e+1}. ${(0,s.Ig)(n).replaceAll(`
`,`
   `)}`);return`${(0,d.fI)(_("bold","Files"),[I])}

${(0,d.fI)(_("bold","Left to do"),[u])}`}})};
