var k5=Object.defineProperty;var b7=Object.getOwnPropertyDescriptor;var u=(C,H,V)=>()=>{if(V)throw V[0];try{return C&&(H=C(C=0)),H}catch(L){throw V=[L],L}};var y5=(C,H)=>{for(var V in H)k5(C,V,{get:H[V],enumerable:!0})};var c=(C,H,V,L)=>{for(var M=L>1?void 0:L?b7(H,V):H,e=C.length-1,r;e>=0;e--)(r=C[e])&&(M=(L?r(H,V,M):r(M))||M);return L&&M&&k5(H,V,M),M};var o2,B5,P5,T5,E5,F5,R5,$5,D5,_5,N5,I5,W5,G5,U5,z5,Q5,p1=u(()=>{o2="M11,15H13V17H11V15M11,7H13V13H11V7M12,2C6.47,2 2,6.5 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12A10,10 0 0,0 12,2M12,20A8,8 0 0,1 4,12A8,8 0 0,1 12,4A8,8 0 0,1 20,12A8,8 0 0,1 12,20Z",B5="M20 19V3H4V19H2V21H22V19H20M16 9H18V11H16V9M14 11H6V9H14V11M18 7H16V5H18V7M14 5V7H6V5H14M6 19V13H14V14.82C13.55 15.14 13.25 15.66 13.25 16.25C13.25 17.22 14.03 18 15 18S16.75 17.22 16.75 16.25C16.75 15.66 16.45 15.13 16 14.82V13H18V19H6Z",P5="M12 2C6.5 2 2 6.5 2 12S6.5 22 12 22 22 17.5 22 12 17.5 2 12 2M12 20C7.59 20 4 16.41 4 12S7.59 4 12 4 20 7.59 20 12 16.41 20 12 20M16.59 7.58L10 14.17L7.41 11.59L6 13L10 17L18 9L16.59 7.58Z",T5="M15.41,16.58L10.83,12L15.41,7.41L14,6L8,12L14,18L15.41,16.58Z",E5="M8.59,16.58L13.17,12L8.59,7.41L10,6L16,12L10,18L8.59,16.58Z",F5="M12,8A4,4 0 0,1 16,12A4,4 0 0,1 12,16A4,4 0 0,1 8,12A4,4 0 0,1 12,8M12,10A2,2 0 0,0 10,12A2,2 0 0,0 12,14A2,2 0 0,0 14,12A2,2 0 0,0 12,10M10,22C9.75,22 9.54,21.82 9.5,21.58L9.13,18.93C8.5,18.68 7.96,18.34 7.44,17.94L4.95,18.95C4.73,19.03 4.46,18.95 4.34,18.73L2.34,15.27C2.21,15.05 2.27,14.78 2.46,14.63L4.57,12.97L4.5,12L4.57,11L2.46,9.37C2.27,9.22 2.21,8.95 2.34,8.73L4.34,5.27C4.46,5.05 4.73,4.96 4.95,5.05L7.44,6.05C7.96,5.66 8.5,5.32 9.13,5.07L9.5,2.42C9.54,2.18 9.75,2 10,2H14C14.25,2 14.46,2.18 14.5,2.42L14.87,5.07C15.5,5.32 16.04,5.66 16.56,6.05L19.05,5.05C19.27,4.96 19.54,5.05 19.66,5.27L21.66,8.73C21.79,8.95 21.73,9.22 21.54,9.37L19.43,11L19.5,12L19.43,13L21.54,14.63C21.73,14.78 21.79,15.05 21.66,15.27L19.66,18.73C19.54,18.95 19.27,19.04 19.05,18.95L16.56,17.95C16.04,18.34 15.5,18.68 14.87,18.93L14.5,21.58C14.46,21.82 14.25,22 14,22H10M11.25,4L10.88,6.61C9.68,6.86 8.62,7.5 7.85,8.39L5.44,7.35L4.69,8.65L6.8,10.2C6.4,11.37 6.4,12.64 6.8,13.8L4.68,15.36L5.43,16.66L7.86,15.62C8.63,16.5 9.68,17.14 10.87,17.38L11.24,20H12.76L13.13,17.39C14.32,17.14 15.37,16.5 16.14,15.62L18.57,16.66L19.32,15.36L17.2,13.81C17.6,12.64 17.6,11.37 17.2,10.2L19.31,8.65L18.56,7.35L16.15,8.39C15.38,7.5 14.32,6.86 13.12,6.62L12.75,4H11.25Z",R5="M12,11A1,1 0 0,0 11,12A1,1 0 0,0 12,13A1,1 0 0,0 13,12A1,1 0 0,0 12,11M12.5,2C17,2 17.11,5.57 14.75,6.75C13.76,7.24 13.32,8.29 13.13,9.22C13.61,9.42 14.03,9.73 14.35,10.13C18.05,8.13 22.03,8.92 22.03,12.5C22.03,17 18.46,17.1 17.28,14.73C16.78,13.74 15.72,13.3 14.79,13.11C14.59,13.59 14.28,14 13.88,14.34C15.87,18.03 15.08,22 11.5,22C7,22 6.91,18.42 9.27,17.24C10.25,16.75 10.69,15.71 10.89,14.79C10.4,14.59 9.97,14.27 9.65,13.87C5.96,15.85 2,15.07 2,11.5C2,7 5.56,6.89 6.74,9.26C7.24,10.25 8.29,10.68 9.22,10.87C9.41,10.39 9.73,9.97 10.14,9.65C8.15,5.96 8.94,2 12.5,2Z",$5="M19.5 17C19.36 17 19.24 17 19.11 17.04L17.5 13.8C17.95 13.35 18.25 12.71 18.25 12C18.25 10.62 17.13 9.5 15.75 9.5C15.61 9.5 15.5 9.5 15.35 9.54L13.74 6.3C14.21 5.84 14.5 5.21 14.5 4.5C14.5 3.12 13.38 2 12 2S9.5 3.12 9.5 4.5C9.5 5.2 9.79 5.84 10.26 6.29L8.65 9.54C8.5 9.5 8.39 9.5 8.25 9.5C6.87 9.5 5.75 10.62 5.75 12C5.75 12.71 6.04 13.34 6.5 13.79L4.89 17.04C4.76 17 4.64 17 4.5 17C3.12 17 2 18.12 2 19.5C2 20.88 3.12 22 4.5 22S7 20.88 7 19.5C7 18.8 6.71 18.16 6.24 17.71L7.86 14.46C8 14.5 8.12 14.5 8.25 14.5C8.38 14.5 8.5 14.5 8.63 14.46L10.26 17.71C9.79 18.16 9.5 18.8 9.5 19.5C9.5 20.88 10.62 22 12 22S14.5 20.88 14.5 19.5C14.5 18.12 13.38 17 12 17C11.87 17 11.74 17 11.61 17.04L10 13.8C10.45 13.35 10.75 12.71 10.75 12C10.75 11.3 10.46 10.67 10 10.21L11.61 6.96C11.74 7 11.87 7 12 7C12.13 7 12.26 7 12.39 6.96L14 10.21C13.54 10.66 13.25 11.3 13.25 12C13.25 13.38 14.37 14.5 15.75 14.5C15.88 14.5 16 14.5 16.13 14.46L17.76 17.71C17.29 18.16 17 18.8 17 19.5C17 20.88 18.12 22 19.5 22S22 20.88 22 19.5C22 18.12 20.88 17 19.5 17M4.5 20.5C3.95 20.5 3.5 20.05 3.5 19.5S3.95 18.5 4.5 18.5 5.5 18.95 5.5 19.5 5.05 20.5 4.5 20.5M13 19.5C13 20.05 12.55 20.5 12 20.5S11 20.05 11 19.5 11.45 18.5 12 18.5 13 18.95 13 19.5M7.25 12C7.25 11.45 7.7 11 8.25 11S9.25 11.45 9.25 12 8.8 13 8.25 13 7.25 12.55 7.25 12M11 4.5C11 3.95 11.45 3.5 12 3.5S13 3.95 13 4.5 12.55 5.5 12 5.5 11 5.05 11 4.5M14.75 12C14.75 11.45 15.2 11 15.75 11S16.75 11.45 16.75 12 16.3 13 15.75 13 14.75 12.55 14.75 12M19.5 20.5C18.95 20.5 18.5 20.05 18.5 19.5S18.95 18.5 19.5 18.5 20.5 18.95 20.5 19.5 20.05 20.5 19.5 20.5Z",D5="M17 14H19V17H22V19H19V22H17V19H14V17H17V14M5 20V12H2L12 3L22 12H17V10.19L12 5.69L7 10.19V18H12C12 18.7 12.12 19.37 12.34 20H5Z",_5="M12,2A7,7 0 0,0 5,9C5,11.38 6.19,13.47 8,14.74V17A1,1 0 0,0 9,18H15A1,1 0 0,0 16,17V14.74C17.81,13.47 19,11.38 19,9A7,7 0 0,0 12,2M9,21A1,1 0 0,0 10,22H14A1,1 0 0,0 15,21V20H9V21Z",N5="M3,6H21V8H3V6M3,11H21V13H3V11M3,16H21V18H3V16Z",I5="M13,16V8H15V16H13M9,16V8H11V16H9M12,2A10,10 0 0,1 22,12A10,10 0 0,1 12,22A10,10 0 0,1 2,12A10,10 0 0,1 12,2M12,4A8,8 0 0,0 4,12A8,8 0 0,0 12,20A8,8 0 0,0 20,12A8,8 0 0,0 12,4Z",W5="M12,12A3,3 0 0,0 9,15A3,3 0 0,0 12,18A3,3 0 0,0 15,15A3,3 0 0,0 12,12M12,20A5,5 0 0,1 7,15A5,5 0 0,1 12,10A5,5 0 0,1 17,15A5,5 0 0,1 12,20M12,4A2,2 0 0,1 14,6A2,2 0 0,1 12,8C10.89,8 10,7.1 10,6C10,4.89 10.89,4 12,4M17,2H7C5.89,2 5,2.89 5,4V20A2,2 0 0,0 7,22H17A2,2 0 0,0 19,20V4C19,2.89 18.1,2 17,2Z",G5="M23,4.1V2.3L21.2,2.1C21.1,2.1 20.5,2 19.5,2C15.4,2 12.4,3.2 10.7,5.3C9.4,4.5 7.6,4 5.5,4C4.5,4 3.8,4.1 3.8,4.1L1.9,4.4L2,6.1C2.1,9.1 3.6,14.8 8.8,14.8C8.9,14.8 8.9,14.8 9,14.8V18.2C5.2,18.7 2,20 2,20V22H22V20C22,20 18.8,18.7 15,18.2V15C21.3,14.9 23,7.8 23,4.1M12,18C11.7,18 11.3,18 11,18V12.4C11,12.4 10.8,9 8,9C8,9 9.5,9.8 9.9,12.7C9.5,12.8 9.1,12.8 8.8,12.8C4.2,12.8 4,6.1 4,6.1C4,6.1 4.6,6 5.5,6C7.4,6 10.5,6.4 11.4,9.1C11.9,4.6 17,4 19.5,4C20.4,4 21,4.1 21,4.1C21,4.1 21,13.1 14.7,13.1C14.5,13.1 14.2,13.1 14,13.1C14,11.1 16,8.1 16,8.1C13,9.1 13,13 13,13V18C12.7,18 12.3,18 12,18Z",U5="M16.95,16.95L14.83,14.83C15.55,14.1 16,13.1 16,12C16,11.26 15.79,10.57 15.43,10L17.6,7.81C18.5,9 19,10.43 19,12C19,13.93 18.22,15.68 16.95,16.95M12,5C13.57,5 15,5.5 16.19,6.4L14,8.56C13.43,8.21 12.74,8 12,8A4,4 0 0,0 8,12C8,13.1 8.45,14.1 9.17,14.83L7.05,16.95C5.78,15.68 5,13.93 5,12A7,7 0 0,1 12,5M12,2A10,10 0 0,0 2,12A10,10 0 0,0 12,22A10,10 0 0,0 22,12C22,6.47 17.5,2 12,2Z",z5="M3,17V19H9V17H3M3,5V7H13V5H3M13,21V19H21V17H13V15H11V21H13M7,9V11H3V13H7V15H9V9H7M21,13V11H11V13H21M15,9H17V7H21V5H17V3H15V9Z",Q5="M12,3.25C12,3.25 6,10 6,14C6,17.32 8.69,20 12,20A6,6 0 0,0 18,14C18,10 12,3.25 12,3.25M14.47,9.97L15.53,11.03L9.53,17.03L8.47,15.97M9.75,10A1.25,1.25 0 0,1 11,11.25A1.25,1.25 0 0,1 9.75,12.5A1.25,1.25 0 0,1 8.5,11.25A1.25,1.25 0 0,1 9.75,10M14.25,14.5A1.25,1.25 0 0,1 15.5,15.75A1.25,1.25 0 0,1 14.25,17A1.25,1.25 0 0,1 13,15.75A1.25,1.25 0 0,1 14.25,14.5Z"});var a2,A2,N2,j5,U1,q5,k,K5,I2,W2=u(()=>{a2=globalThis,A2=a2.ShadowRoot&&(a2.ShadyCSS===void 0||a2.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,N2=Symbol(),j5=new WeakMap,U1=class{constructor(H,V,L){if(this._$cssResult$=!0,L!==N2)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=H,this.t=V}get styleSheet(){let H=this.o,V=this.t;if(A2&&H===void 0){let L=V!==void 0&&V.length===1;L&&(H=j5.get(V)),H===void 0&&((this.o=H=new CSSStyleSheet).replaceSync(this.cssText),L&&j5.set(V,H))}return H}toString(){return this.cssText}},q5=C=>new U1(typeof C=="string"?C:C+"",void 0,N2),k=(C,...H)=>{let V=C.length===1?C[0]:H.reduce((L,M,e)=>L+(r=>{if(r._$cssResult$===!0)return r.cssText;if(typeof r=="number")return r;throw Error("Value passed to 'css' function must be a 'css' function result: "+r+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(M)+C[e+1],C[0]);return new U1(V,C,N2)},K5=(C,H)=>{if(A2)C.adoptedStyleSheets=H.map(V=>V instanceof CSSStyleSheet?V:V.styleSheet);else for(let V of H){let L=document.createElement("style"),M=a2.litNonce;M!==void 0&&L.setAttribute("nonce",M),L.textContent=V.cssText,C.appendChild(L)}},I2=A2?C=>C:C=>C instanceof CSSStyleSheet?(H=>{let V="";for(let L of H.cssRules)V+=L.cssText;return q5(V)})(C):C});var k7,y7,B7,P7,T7,E7,d2,Y5,F7,R7,z1,Q1,y1,X5,i1,B1=u(()=>{W2();W2();({is:k7,defineProperty:y7,getOwnPropertyDescriptor:B7,getOwnPropertyNames:P7,getOwnPropertySymbols:T7,getPrototypeOf:E7}=Object),d2=globalThis,Y5=d2.trustedTypes,F7=Y5?Y5.emptyScript:"",R7=d2.reactiveElementPolyfillSupport,z1=(C,H)=>C,Q1={toAttribute(C,H){switch(H){case Boolean:C=C?F7:null;break;case Object:case Array:C=C==null?C:JSON.stringify(C)}return C},fromAttribute(C,H){let V=C;switch(H){case Boolean:V=C!==null;break;case Number:V=C===null?null:Number(C);break;case Object:case Array:try{V=JSON.parse(C)}catch{V=null}}return V}},y1=(C,H)=>!k7(C,H),X5={attribute:!0,type:String,converter:Q1,reflect:!1,useDefault:!1,hasChanged:y1};Symbol.metadata??=Symbol("metadata"),d2.litPropertyMetadata??=new WeakMap;i1=class extends HTMLElement{static addInitializer(H){this._$Ei(),(this.l??=[]).push(H)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(H,V=X5){if(V.state&&(V.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(H)&&((V=Object.create(V)).wrapped=!0),this.elementProperties.set(H,V),!V.noAccessor){let L=Symbol(),M=this.getPropertyDescriptor(H,L,V);M!==void 0&&y7(this.prototype,H,M)}}static getPropertyDescriptor(H,V,L){let{get:M,set:e}=B7(this.prototype,H)??{get(){return this[V]},set(r){this[V]=r}};return{get:M,set(r){let t=M?.call(this);e?.call(this,r),this.requestUpdate(H,t,L)},configurable:!0,enumerable:!0}}static getPropertyOptions(H){return this.elementProperties.get(H)??X5}static _$Ei(){if(this.hasOwnProperty(z1("elementProperties")))return;let H=E7(this);H.finalize(),H.l!==void 0&&(this.l=[...H.l]),this.elementProperties=new Map(H.elementProperties)}static finalize(){if(this.hasOwnProperty(z1("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(z1("properties"))){let V=this.properties,L=[...P7(V),...T7(V)];for(let M of L)this.createProperty(M,V[M])}let H=this[Symbol.metadata];if(H!==null){let V=litPropertyMetadata.get(H);if(V!==void 0)for(let[L,M]of V)this.elementProperties.set(L,M)}this._$Eh=new Map;for(let[V,L]of this.elementProperties){let M=this._$Eu(V,L);M!==void 0&&this._$Eh.set(M,V)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(H){let V=[];if(Array.isArray(H)){let L=new Set(H.flat(1/0).reverse());for(let M of L)V.unshift(I2(M))}else H!==void 0&&V.push(I2(H));return V}static _$Eu(H,V){let L=V.attribute;return L===!1?void 0:typeof L=="string"?L:typeof H=="string"?H.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(H=>this.enableUpdating=H),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(H=>H(this))}addController(H){(this._$EO??=new Set).add(H),this.renderRoot!==void 0&&this.isConnected&&H.hostConnected?.()}removeController(H){this._$EO?.delete(H)}_$E_(){let H=new Map,V=this.constructor.elementProperties;for(let L of V.keys())this.hasOwnProperty(L)&&(H.set(L,this[L]),delete this[L]);H.size>0&&(this._$Ep=H)}createRenderRoot(){let H=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return K5(H,this.constructor.elementStyles),H}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(H=>H.hostConnected?.())}enableUpdating(H){}disconnectedCallback(){this._$EO?.forEach(H=>H.hostDisconnected?.())}attributeChangedCallback(H,V,L){this._$AK(H,L)}_$ET(H,V){let L=this.constructor.elementProperties.get(H),M=this.constructor._$Eu(H,L);if(M!==void 0&&L.reflect===!0){let e=(L.converter?.toAttribute!==void 0?L.converter:Q1).toAttribute(V,L.type);this._$Em=H,e==null?this.removeAttribute(M):this.setAttribute(M,e),this._$Em=null}}_$AK(H,V){let L=this.constructor,M=L._$Eh.get(H);if(M!==void 0&&this._$Em!==M){let e=L.getPropertyOptions(M),r=typeof e.converter=="function"?{fromAttribute:e.converter}:e.converter?.fromAttribute!==void 0?e.converter:Q1;this._$Em=M;let t=r.fromAttribute(V,e.type);this[M]=t??this._$Ej?.get(M)??t,this._$Em=null}}requestUpdate(H,V,L,M=!1,e){if(H!==void 0){let r=this.constructor;if(M===!1&&(e=this[H]),L??=r.getPropertyOptions(H),!((L.hasChanged??y1)(e,V)||L.useDefault&&L.reflect&&e===this._$Ej?.get(H)&&!this.hasAttribute(r._$Eu(H,L))))return;this.C(H,V,L)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(H,V,{useDefault:L,reflect:M,wrapped:e},r){L&&!(this._$Ej??=new Map).has(H)&&(this._$Ej.set(H,r??V??this[H]),e!==!0||r!==void 0)||(this._$AL.has(H)||(this.hasUpdated||L||(V=void 0),this._$AL.set(H,V)),M===!0&&this._$Em!==H&&(this._$Eq??=new Set).add(H))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(V){Promise.reject(V)}let H=this.scheduleUpdate();return H!=null&&await H,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[M,e]of this._$Ep)this[M]=e;this._$Ep=void 0}let L=this.constructor.elementProperties;if(L.size>0)for(let[M,e]of L){let{wrapped:r}=e,t=this[M];r!==!0||this._$AL.has(M)||t===void 0||this.C(M,void 0,e,t)}}let H=!1,V=this._$AL;try{H=this.shouldUpdate(V),H?(this.willUpdate(V),this._$EO?.forEach(L=>L.hostUpdate?.()),this.update(V)):this._$EM()}catch(L){throw H=!1,this._$EM(),L}H&&this._$AE(V)}willUpdate(H){}_$AE(H){this._$EO?.forEach(V=>V.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(H)),this.updated(H)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(H){return!0}update(H){this._$Eq&&=this._$Eq.forEach(V=>this._$ET(V,this[V])),this._$EM()}updated(H){}firstUpdated(H){}};i1.elementStyles=[],i1.shadowRootOptions={mode:"open"},i1[z1("elementProperties")]=new Map,i1[z1("finalized")]=new Map,R7?.({ReactiveElement:i1}),(d2.reactiveElementVersions??=[]).push("2.1.2")});function o3(C,H){if(!j2(C)||!C.hasOwnProperty("raw"))throw Error("invalid template strings array");return C3!==void 0?C3.createHTML(H):H}function h1(C,H,V=C,L){if(H===G)return H;let M=L!==void 0?V._$Co?.[L]:V._$Cl,e=K1(H)?void 0:H._$litDirective$;return M?.constructor!==e&&(M?._$AO?.(!1),e===void 0?M=void 0:(M=new e(C),M._$AT(C,V,L)),L!==void 0?(V._$Co??=[])[L]=M:V._$Cl=M),M!==void 0&&(H=h1(C,M._$AS(C,H.values),M,L)),H}var U2,J5,n2,C3,z2,o1,Q2,$7,S1,q1,K1,j2,r3,G2,j1,H3,V3,Z1,L3,M3,t3,q2,n,m1,i3,G,s,e3,c1,a3,Y1,p2,P1,g1,m2,l2,v2,s2,A3,D7,d3,H1=u(()=>{U2=globalThis,J5=C=>C,n2=U2.trustedTypes,C3=n2?n2.createPolicy("lit-html",{createHTML:C=>C}):void 0,z2="$lit$",o1=`lit$${Math.random().toFixed(9).slice(2)}$`,Q2="?"+o1,$7=`<${Q2}>`,S1=document,q1=()=>S1.createComment(""),K1=C=>C===null||typeof C!="object"&&typeof C!="function",j2=Array.isArray,r3=C=>j2(C)||typeof C?.[Symbol.iterator]=="function",G2=`[ 	
\f\r]`,j1=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,H3=/-->/g,V3=/>/g,Z1=RegExp(`>|${G2}(?:([^\\s"'>=/]+)(${G2}*=${G2}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),L3=/'/g,M3=/"/g,t3=/^(?:script|style|textarea|title)$/i,q2=C=>(H,...V)=>({_$litType$:C,strings:H,values:V}),n=q2(1),m1=q2(2),i3=q2(3),G=Symbol.for("lit-noChange"),s=Symbol.for("lit-nothing"),e3=new WeakMap,c1=S1.createTreeWalker(S1,129);a3=(C,H)=>{let V=C.length-1,L=[],M,e=H===2?"<svg>":H===3?"<math>":"",r=j1;for(let t=0;t<V;t++){let i=C[t],o,a,A=-1,d=0;for(;d<i.length&&(r.lastIndex=d,a=r.exec(i),a!==null);)d=r.lastIndex,r===j1?a[1]==="!--"?r=H3:a[1]!==void 0?r=V3:a[2]!==void 0?(t3.test(a[2])&&(M=RegExp("</"+a[2],"g")),r=Z1):a[3]!==void 0&&(r=Z1):r===Z1?a[0]===">"?(r=M??j1,A=-1):a[1]===void 0?A=-2:(A=r.lastIndex-a[2].length,o=a[1],r=a[3]===void 0?Z1:a[3]==='"'?M3:L3):r===M3||r===L3?r=Z1:r===H3||r===V3?r=j1:(r=Z1,M=void 0);let p=r===Z1&&C[t+1].startsWith("/>")?" ":"";e+=r===j1?i+$7:A>=0?(L.push(o),i.slice(0,A)+z2+i.slice(A)+o1+p):i+o1+(A===-2?t:p)}return[o3(C,e+(C[V]||"<?>")+(H===2?"</svg>":H===3?"</math>":"")),L]},Y1=class C{constructor({strings:H,_$litType$:V},L){let M;this.parts=[];let e=0,r=0,t=H.length-1,i=this.parts,[o,a]=a3(H,V);if(this.el=C.createElement(o,L),c1.currentNode=this.el.content,V===2||V===3){let A=this.el.content.firstChild;A.replaceWith(...A.childNodes)}for(;(M=c1.nextNode())!==null&&i.length<t;){if(M.nodeType===1){if(M.hasAttributes())for(let A of M.getAttributeNames())if(A.endsWith(z2)){let d=a[r++],p=M.getAttribute(A).split(o1),l=/([.?@])?(.*)/.exec(d);i.push({type:1,index:e,name:l[2],strings:p,ctor:l[1]==="."?m2:l[1]==="?"?l2:l[1]==="@"?v2:g1}),M.removeAttribute(A)}else A.startsWith(o1)&&(i.push({type:6,index:e}),M.removeAttribute(A));if(t3.test(M.tagName)){let A=M.textContent.split(o1),d=A.length-1;if(d>0){M.textContent=n2?n2.emptyScript:"";for(let p=0;p<d;p++)M.append(A[p],q1()),c1.nextNode(),i.push({type:2,index:++e});M.append(A[d],q1())}}}else if(M.nodeType===8)if(M.data===Q2)i.push({type:2,index:e});else{let A=-1;for(;(A=M.data.indexOf(o1,A+1))!==-1;)i.push({type:7,index:e}),A+=o1.length-1}e++}}static createElement(H,V){let L=S1.createElement("template");return L.innerHTML=H,L}};p2=class{constructor(H,V){this._$AV=[],this._$AN=void 0,this._$AD=H,this._$AM=V}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(H){let{el:{content:V},parts:L}=this._$AD,M=(H?.creationScope??S1).importNode(V,!0);c1.currentNode=M;let e=c1.nextNode(),r=0,t=0,i=L[0];for(;i!==void 0;){if(r===i.index){let o;i.type===2?o=new P1(e,e.nextSibling,this,H):i.type===1?o=new i.ctor(e,i.name,i.strings,this,H):i.type===6&&(o=new s2(e,this,H)),this._$AV.push(o),i=L[++t]}r!==i?.index&&(e=c1.nextNode(),r++)}return c1.currentNode=S1,M}p(H){let V=0;for(let L of this._$AV)L!==void 0&&(L.strings!==void 0?(L._$AI(H,L,V),V+=L.strings.length-2):L._$AI(H[V])),V++}},P1=class C{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(H,V,L,M){this.type=2,this._$AH=s,this._$AN=void 0,this._$AA=H,this._$AB=V,this._$AM=L,this.options=M,this._$Cv=M?.isConnected??!0}get parentNode(){let H=this._$AA.parentNode,V=this._$AM;return V!==void 0&&H?.nodeType===11&&(H=V.parentNode),H}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(H,V=this){H=h1(this,H,V),K1(H)?H===s||H==null||H===""?(this._$AH!==s&&this._$AR(),this._$AH=s):H!==this._$AH&&H!==G&&this._(H):H._$litType$!==void 0?this.$(H):H.nodeType!==void 0?this.T(H):r3(H)?this.k(H):this._(H)}O(H){return this._$AA.parentNode.insertBefore(H,this._$AB)}T(H){this._$AH!==H&&(this._$AR(),this._$AH=this.O(H))}_(H){this._$AH!==s&&K1(this._$AH)?this._$AA.nextSibling.data=H:this.T(S1.createTextNode(H)),this._$AH=H}$(H){let{values:V,_$litType$:L}=H,M=typeof L=="number"?this._$AC(H):(L.el===void 0&&(L.el=Y1.createElement(o3(L.h,L.h[0]),this.options)),L);if(this._$AH?._$AD===M)this._$AH.p(V);else{let e=new p2(M,this),r=e.u(this.options);e.p(V),this.T(r),this._$AH=e}}_$AC(H){let V=e3.get(H.strings);return V===void 0&&e3.set(H.strings,V=new Y1(H)),V}k(H){j2(this._$AH)||(this._$AH=[],this._$AR());let V=this._$AH,L,M=0;for(let e of H)M===V.length?V.push(L=new C(this.O(q1()),this.O(q1()),this,this.options)):L=V[M],L._$AI(e),M++;M<V.length&&(this._$AR(L&&L._$AB.nextSibling,M),V.length=M)}_$AR(H=this._$AA.nextSibling,V){for(this._$AP?.(!1,!0,V);H!==this._$AB;){let L=J5(H).nextSibling;J5(H).remove(),H=L}}setConnected(H){this._$AM===void 0&&(this._$Cv=H,this._$AP?.(H))}},g1=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(H,V,L,M,e){this.type=1,this._$AH=s,this._$AN=void 0,this.element=H,this.name=V,this._$AM=M,this.options=e,L.length>2||L[0]!==""||L[1]!==""?(this._$AH=Array(L.length-1).fill(new String),this.strings=L):this._$AH=s}_$AI(H,V=this,L,M){let e=this.strings,r=!1;if(e===void 0)H=h1(this,H,V,0),r=!K1(H)||H!==this._$AH&&H!==G,r&&(this._$AH=H);else{let t=H,i,o;for(H=e[0],i=0;i<e.length-1;i++)o=h1(this,t[L+i],V,i),o===G&&(o=this._$AH[i]),r||=!K1(o)||o!==this._$AH[i],o===s?H=s:H!==s&&(H+=(o??"")+e[i+1]),this._$AH[i]=o}r&&!M&&this.j(H)}j(H){H===s?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,H??"")}},m2=class extends g1{constructor(){super(...arguments),this.type=3}j(H){this.element[this.name]=H===s?void 0:H}},l2=class extends g1{constructor(){super(...arguments),this.type=4}j(H){this.element.toggleAttribute(this.name,!!H&&H!==s)}},v2=class extends g1{constructor(H,V,L,M,e){super(H,V,L,M,e),this.type=5}_$AI(H,V=this){if((H=h1(this,H,V,0)??s)===G)return;let L=this._$AH,M=H===s&&L!==s||H.capture!==L.capture||H.once!==L.once||H.passive!==L.passive,e=H!==s&&(L===s||M);M&&this.element.removeEventListener(this.name,this,L),e&&this.element.addEventListener(this.name,this,H),this._$AH=H}handleEvent(H){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,H):this._$AH.handleEvent(H)}},s2=class{constructor(H,V,L){this.element=H,this.type=6,this._$AN=void 0,this._$AM=V,this.options=L}get _$AU(){return this._$AM._$AU}_$AI(H){h1(this,H)}},A3={M:z2,P:o1,A:Q2,C:1,L:a3,R:p2,D:r3,V:h1,I:P1,H:g1,N:l2,U:v2,B:m2,F:s2},D7=U2.litHtmlPolyfillSupport;D7?.(Y1,P1),(U2.litHtmlVersions??=[]).push("3.3.3");d3=(C,H,V)=>{let L=V?.renderBefore??H,M=L._$litPart$;if(M===void 0){let e=V?.renderBefore??null;L._$litPart$=M=new P1(H.insertBefore(q1(),e),e,void 0,V??{})}return M._$AI(C),M}});var K2,Y,_7,n3=u(()=>{B1();B1();H1();H1();K2=globalThis,Y=class extends i1{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let H=super.createRenderRoot();return this.renderOptions.renderBefore??=H.firstChild,H}update(H){let V=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(H),this._$Do=d3(V,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return G}};Y._$litElement$=!0,Y.finalized=!0,K2.litElementHydrateSupport?.({LitElement:Y});_7=K2.litElementPolyfillSupport;_7?.({LitElement:Y});(K2.litElementVersions??=[]).push("4.2.2")});var Y2=u(()=>{});var N=u(()=>{B1();H1();n3();Y2()});var E,p3=u(()=>{E=C=>(H,V)=>{V!==void 0?V.addInitializer(()=>{customElements.define(C,H)}):customElements.define(C,H)}});function D(C){return(H,V)=>typeof V=="object"?I7(C,H,V):((L,M,e)=>{let r=M.hasOwnProperty(e);return M.constructor.createProperty(e,L),r?Object.getOwnPropertyDescriptor(M,e):void 0})(C,H,V)}var N7,I7,X2=u(()=>{B1();N7={attribute:!0,type:String,converter:Q1,reflect:!1,hasChanged:y1},I7=(C=N7,H,V)=>{let{kind:L,metadata:M}=V,e=globalThis.litPropertyMetadata.get(M);if(e===void 0&&globalThis.litPropertyMetadata.set(M,e=new Map),L==="setter"&&((C=Object.create(C)).wrapped=!0),e.set(V.name,C),L==="accessor"){let{name:r}=V;return{set(t){let i=H.get.call(this);H.set.call(this,t),this.requestUpdate(r,i,C,!0,t)},init(t){return t!==void 0&&this.C(r,void 0,C,t),t}}}if(L==="setter"){let{name:r}=V;return function(t){let i=this[r];H.call(this,t),this.requestUpdate(r,i,C,!0,t)}}throw Error("Unsupported decorator location: "+L)}});function y(C){return D({...C,state:!0,attribute:!1})}var m3=u(()=>{X2();});var l3=u(()=>{});var T1=u(()=>{});var v3=u(()=>{T1();});var s3=u(()=>{T1();});var x3=u(()=>{T1();});var u3=u(()=>{T1();});var Z3=u(()=>{T1();});var z=u(()=>{p3();X2();m3();l3();v3();s3();x3();u3();Z3()});var j,q,X,a1=u(()=>{j={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},q=C=>(...H)=>({_$litDirective$:C,values:H}),X=class{constructor(H){}get _$AU(){return this._$AM._$AU}_$AT(H,V,L){this._$Ct=H,this._$AM=V,this._$Ci=L}_$AS(H,V){return this.update(H,V)}update(H,V){return this.render(...V)}}});var W7,c3,u2,S3,E1,l1,G7,F1,h3,Z2,X1=u(()=>{H1();({I:W7}=A3),c3=C=>C,u2=C=>C.strings===void 0,S3=()=>document.createComment(""),E1=(C,H,V)=>{let L=C._$AA.parentNode,M=H===void 0?C._$AB:H._$AA;if(V===void 0){let e=L.insertBefore(S3(),M),r=L.insertBefore(S3(),M);V=new W7(e,r,C,C.options)}else{let e=V._$AB.nextSibling,r=V._$AM,t=r!==C;if(t){let i;V._$AQ?.(C),V._$AM=C,V._$AP!==void 0&&(i=C._$AU)!==r._$AU&&V._$AP(i)}if(e!==M||t){let i=V._$AA;for(;i!==e;){let o=c3(i).nextSibling;c3(L).insertBefore(i,M),i=o}}}return V},l1=(C,H,V=C)=>(C._$AI(H,V),C),G7={},F1=(C,H=G7)=>C._$AH=H,h3=C=>C._$AH,Z2=C=>{C._$AR(),C._$AA.remove()}});var g3,f3=u(()=>{H1();a1();X1();g3=q(class extends X{constructor(){super(...arguments),this.key=s}render(C,H){return this.key=C,H}update(C,[H,V]){return H!==this.key&&(F1(C),this.key=H),V}})});var O3=u(()=>{f3()});var b3,U7,v1,w3,J2,k3,P8,T8,y3=u(()=>{H1();b3=Symbol.for(""),U7=C=>{if(C?.r===b3)return C?._$litStatic$},v1=(C,...H)=>({_$litStatic$:H.reduce((V,L,M)=>V+(e=>{if(e._$litStatic$!==void 0)return e._$litStatic$;throw Error(`Value passed to 'literal' function must be a 'literal' result: ${e}. Use 'unsafeStatic' to pass non-literal values, but
            take care to ensure page security.`)})(L)+C[M+1],C[0]),r:b3}),w3=new Map,J2=C=>(H,...V)=>{let L=V.length,M,e,r=[],t=[],i,o=0,a=!1;for(;o<L;){for(i=H[o];o<L&&(e=V[o],(M=U7(e))!==void 0);)i+=M+H[++o],a=!0;o!==L&&t.push(e),r.push(i),o++}if(o===L&&r.push(H[L]),a){let A=r.join("$$lit$$");(H=w3.get(A))===void 0&&(r.raw=r,w3.set(A,H=r)),V=t}return C(H,...V)},k3=J2(n),P8=J2(m1),T8=J2(i3)});var B3=u(()=>{y3()});var z7,c2,P3=u(()=>{"use strict";z7={time:{hour:"numeric",minute:"2-digit"},hour:{hour:"numeric"},weekday:{weekday:"short"},date:{day:"numeric",month:"short"},day:{weekday:"long",day:"numeric",month:"long"},moment:{weekday:"short",day:"numeric",month:"short",hour:"numeric",minute:"2-digit"}},c2=class{constructor(H,V,L){this.language=H;this.timeZone=V;this.timeFormat=L;this.formats=new Map;this.sortable=new Intl.DateTimeFormat("sv-SE",{timeZone:V,dateStyle:"short",timeStyle:"short"})}say(H,V="moment"){let L=this.formats.get(V);if(!L){let M={12:"h12",24:"h23"}[this.timeFormat],e={...z7[V],timeZone:this.timeZone,hourCycle:M};this.formats.set(V,L=new Intl.DateTimeFormat(this.language,e))}return L.format(typeof H=="number"?H*1e3:new Date(H))}toField(H){return this.sortable.format(H*1e3).replace(" ","T")}fromField(H){let V=e=>Date.parse(`${e}Z`)/1e3,L=e=>V(this.toField(e))-e,M=V(H);return Number.isNaN(M)?M:M-L(M-L(M))}}});var T3,E3=u(()=>{"use strict";T3={loading:"Wird geladen \u2026",working:"In Arbeit \u2026",retry:"Erneut versuchen",cancel:"Abbrechen",forget:"Vergessen",forgotten:"Vergessen.",menu:"Seitenleiste",room:"Raum",views:"Ansichten",settings:"Einstellungen",open_settings:"Einstellungen \xF6ffnen","level.none":"unbekannt","error.title":"Das hat nicht geklappt","error.connection":"Home Assistant antwortet nicht. Pr\xFCfe die Verbindung und versuche es erneut.","error.absent":"Druthers antwortet nicht. Diese Seite versucht es weiter. Wenn es so bleibt, sieh im Protokoll von Home Assistant nach.",no_rooms:"Noch keine R\xE4ume","no_rooms.advice":"F\xFCge einen Raum hinzu und w\xE4hle die Lampen, Rolll\xE4den oder Heizungen, die Druthers kennenlernen soll.",stopped:"Dieser Raum l\xE4uft nicht","stopped.advice":"Vielleicht startet er gerade. Wenn er nicht erscheint, aktiviere ihn in den Einstellungen oder lade ihn neu.","view.now":"Jetzt","view.habits":"Gewohnheiten","view.timeline":"Verlauf","view.worth":"Lohnt es sich?","view.net":"Das Netz","view.what-if":"Was w\xE4re, wenn","view.teach":"Beibringen","mode.watch":"Druthers beobachtet nur. Es \xE4ndert nichts, au\xDFer um eine Grenze einzuhalten.","mode.suggest":"Druthers fragt vor jeder \xC4nderung, au\xDFer um eine Grenze einzuhalten.","mode.act":"Druthers nimmt \xC4nderungen selbst vor.","status.moved":"W\xFCrde sich \xE4ndern","status.already":"Wie bevorzugt","status.held":"Wird gehalten","status.limited":"Begrenzt","status.no_evidence":"Bleibt unber\xFChrt","now.title":"Gerade jetzt","now.apply":"Jetzt so einstellen","now.starting":"Home Assistant startet noch. Die Ger\xE4te erscheinen gleich.","now.paused":"Das Lernen ist pausiert. \xC4nderungen von Hand werden nicht notiert.","hold.until":"Gehalten bis sp\xE4testens {time}.","hold.release":"Freigeben","suggestions.title":"Vorschl\xE4ge","suggestions.accept":"Ja, gern","suggestions.decline":"Nein, danke","limits.title":"Grenzen","limits.none":"Es gibt keine. Eine Grenze ist eine Regel, die Druthers nie bricht, etwa eine Mindesttemperatur.","limits.in_force":"Gilt gerade","limits.idle":"Gerade nicht n\xF6tig","limits.suspended":"Ausgesetzt bis {time}","limits.suspend":"Eine Stunde aussetzen","limits.suspend.verb":"Aussetzen","limits.suspend.confirm":"\u201E{name}\u201C wird eine Stunde lang nicht eingehalten. Danach gilt die Grenze von selbst wieder.","limits.resume":"Wieder einhalten","habits.intro":"Aus \xC4nderungen von Hand gelernt. Treffen zwei Gewohnheiten zu, gilt die obere. Angeheftete bleiben dauerhaft.","habits.none":"Noch keine Gewohnheiten","habits.none.advice":"Nutze den Raum wie immer. Druthers lernt jede Nacht, und eine Gewohnheit braucht einige Tage. Schneller geht es mit den Fragen unter \u201EBeibringen\u201C.","habits.learn":"Jetzt lernen","habits.learned":"Die Gewohnheiten sind auf dem neuesten Stand.","habits.why":"Warum?","habits.pin":"Anheften","habits.pinned":"Das ist jetzt eine festgelegte Vorliebe.","habits.edit":"\xC4ndern","habits.forget":"Diese Gewohnheit vergessen?","habits.forget.confirm":"Druthers folgt ihr nicht mehr und lernt sie auch nicht wieder.","habits.suspended":"Ausgesetzt: zweimal in Folge zur\xFCckgenommen","record.overrides":"1 \xC4nderung von Hand|{count} \xC4nderungen von Hand","record.days":"an 1 Tag|an {count} Tagen","record.kept":"einmal beibehalten|{count}-mal beibehalten","record.undone":"einmal zur\xFCckgenommen|{count}-mal zur\xFCckgenommen","record.taught":"Aus Antworten auf Fragen","hunches.title":"Noch unsicher","hunches.intro":"Das ist Druthers aufgefallen, aber es handelt noch nicht danach.","hunches.seen":"An {days} von {out_of} Tagen gesehen","stated.title":"Festgelegte Vorlieben","stated.intro":"Sie gehen jeder Gewohnheit vor.","evidence.intro":"Sie wurde aus diesen \xC4nderungen von Hand gelernt:","evidence.none":"Im Journal stehen dazu keine \xC4nderungen von Hand. Sie beruht auf Antworten, auf beibehaltenen \xC4nderungen oder auf \xE4lteren Tagen.","evidence.forget":"Diese \xC4nderung vergessen?","evidence.forget.confirm":"Druthers lernt nicht mehr daraus, auch nicht aus anderen \xC4nderungen im selben Moment.","editor.title":"Gewohnheit \xE4ndern","editor.intro":"Beim Speichern wird sie zur festgelegten Vorliebe, die das Lernen nie \xE4ndert.","editor.exact":"eine Zahl","editor.level":"Wert","editor.when":"Wenn","editor.above":"\xDCber","editor.below":"Unter","editor.after":"Nach","editor.before":"Vor","editor.save":"Speichern","timeline.intro":"W\xE4hle einen Tag, um ihn zu vergr\xF6\xDFern. Ziehe \xFCber das Diagramm, um einen Zeitraum zu markieren.","timeline.earlier":"Vorige Woche","timeline.later":"N\xE4chste Woche","timeline.range":"unten {low}, oben {high}","legend.person":"Von Hand","legend.druthers":"Druthers","legend.automation":"Eine Automation","legend.device":"Das Ger\xE4t oder unbekannt","legend.gap":"Vergessen oder nicht erfasst","origin.person":"von Hand","origin.druthers":"von Druthers","origin.automation":"von einer Automation","origin.device":"vom Ger\xE4t selbst","origin.unknown":"von unbekannt","changes.title":"1 \xC4nderung|{count} \xC4nderungen","changes.from":"Von","changes.to":"Bis","changes.none":"In diesem Zeitraum hat sich nichts ge\xE4ndert. W\xE4hle einen anderen Tag oder eine andere Woche.","changes.more":"Mehr anzeigen","changes.clear":"Markierung aufheben","changes.forget":"Zeitraum vergessen","changes.forget.confirm":"Alles, was in diesem Raum von {start} bis {end} geschah, wird aus dem Journal gel\xF6scht, und nichts wird daraus gelernt. Das l\xE4sst sich nicht r\xFCckg\xE4ngig machen.","changes.as.person":"Das war ein Mensch","changes.as.machine":"Das war kein Mensch","changes.relabelled":"Neu zugeordnet. Die Gewohnheiten sind auf dem neuesten Stand.","worth.title":"Die letzte Woche","worth.no_score":"Noch kein Ergebnis","worth.saved.did":"{saved} von {changes} \xC4nderungen erspart","worth.saved.would":"H\xE4tte {saved} von {changes} \xC4nderungen erspart","worth.wrong.did":"1 \xC4nderung wurde zur\xFCckgenommen.|{count} \xC4nderungen wurden zur\xFCckgenommen.","worth.wrong.would":"1 \xC4nderung w\xE4re falsch gewesen.|{count} \xC4nderungen w\xE4ren falsch gewesen.","worth.ready":"Das reicht, um es handeln zu lassen.","worth.not_ready":"Gib ihm noch Zeit, bevor du es handeln l\xE4sst.","worth.set.watch":"Nur beobachten","worth.set.suggest":"Vorschlagen lassen","worth.set.act":"Handeln lassen","worth.no_select":"Aktiviere die Modus-Entit\xE4t dieses Raums, um den Modus hier zu \xE4ndern.","worth.weeks":"Woche f\xFCr Woche","worth.intro":"Jeder Tag wird an den Gewohnheiten gemessen, die vorher bekannt waren. F\xFCr Tage des Beobachtens zeigen die Zahlen, was geschehen w\xE4re.","worth.none":"Das erste Ergebnis gibt es nach einem ganzen Tag. Nutze den Raum wie immer und sieh morgen wieder nach.","worth.by_hand":"Von Hand","worth.saved":"Erspart","worth.wrong":"Zur\xFCckgenommen","worth.days":"1 Tag|{count} Tage","worth.week":"Woche ab","worth.table":"Als Tabelle anzeigen","net.title":"Was wovon abh\xE4ngt","net.intro":"Zu jedem Ger\xE4t f\xFChren Pfeile von dem, was daf\xFCr wichtig ist. W\xE4hle etwas aus, um zu sehen, wie.","net.none":"Noch h\xE4ngt nichts von etwas ab","net.none.advice":"Das Bild erscheint mit der ersten Gewohnheit oder festgelegten Vorliebe. Beantworte daf\xFCr einige Fragen unter \u201EBeibringen\u201C.","net.clock":"Zeit","net.effect":"{source} \u2192 {control}","net.order":"Die erste passende Zeile entscheidet.","net.when":"Wenn","net.best_first":"Das Beste zuerst","net.always":"Jederzeit","net.otherwise":"Sonst bleibt es unber\xFChrt","net.stated":"Festgelegt","net.decides":"Gilt gerade","net.better":"ist besser als","net.equal":"ist so gut wie","net.unknown":"unbekannt, was besser ist","what_if.title":"Was w\xE4re, wenn \u2026","what_if.intro":"Probiere eine andere Lage aus. Im Raum bewegt sich dabei nichts.","what_if.reset":"Zur\xFCck zu jetzt","what_if.time":"Uhrzeit","what_if.as_now":"{now} (jetzt)","what_if.choice":"Druthers w\xFCrde w\xE4hlen","flips.alternatives":"Das N\xE4chstbeste","flips.alternatives.intro":"Jede Zeile gleicht der Wahl, bis auf das Genannte. Je l\xE4nger der Balken, desto knapper der Abstand.","flips.degree":"Wie gut es ist","flips.title":"Zwei vergleichen","flips.a":"Erstes","flips.b":"Zweites","flips.choice":"Die Wahl","flips.present":"Der Raum, wie er ist","flips.steps":"Diese Schritte f\xFChren vom anderen dorthin, und keiner verschlechtert etwas:","relation.better":"Das Erste ist besser.","relation.worse":"Das Zweite ist besser.","relation.indifferent":"Das Erste ist genauso gut wie das Zweite.","relation.incomparable":"Nichts Bekanntes sagt, was besser ist.","relation.unknown":"Das dauerte zu lange. Vergleiche zwei, die sich weniger unterscheiden.","teach.title":"Was w\xE4re dir lieber?","teach.intro":"Antworte so, wie es die Person t\xE4te, die hier wohnt. Jede Frage soll m\xF6glichst viel kl\xE4ren.","teach.when":"Wenn {facts}.","teach.any_time":"Im Allgemeinen.","teach.light":"es drau\xDFen hell ist","teach.dark":"es drau\xDFen dunkel ist","teach.either":"Beides ist recht","teach.cant_say":"Kann ich nicht sagen","teach.skip":"\xDCberspringen","teach.answered":"1 Antwort gegeben. Das Ergebnis steht unter \u201EGewohnheiten\u201C.|{count} Antworten gegeben. Das Ergebnis steht unter \u201EGewohnheiten\u201C.","teach.none":"Vorerst keine Fragen","teach.none.advice":"Keine Antwort w\xFCrde viel kl\xE4ren. Sieh in einigen Tagen wieder nach, oder wenn der Raum mehr Kontext hat.","card.description":"Was Druthers zuletzt getan hat und warum, mit einer Taste zum Zur\xFCcknehmen.","card.undo":"So nicht","card.undone":"Zur\xFCckgestellt. Druthers merkt sich das.","card.nothing":"Nichts zu berichten. Wenn Druthers etwas \xE4ndert, steht hier, warum.","card.stopped":"Druthers l\xE4uft in diesem Raum nicht. Die Schalter funktionieren wie immer.","card.no_room":"Bearbeite diese Karte und w\xE4hle einen Raum."}});var F3,R3=u(()=>{"use strict";F3={loading:"Loading\u2026",working:"Working\u2026",retry:"Try again",cancel:"Cancel",forget:"Forget",forgotten:"Forgotten.",menu:"Sidebar",room:"Room",views:"Views",settings:"Settings",open_settings:"Open the settings","level.none":"unknown","error.title":"That did not work","error.connection":"Home Assistant did not answer. Check the connection, and try again.","error.absent":"Druthers is not answering. This page keeps trying. If that goes on, look in Home Assistant's log.",no_rooms:"No rooms yet","no_rooms.advice":"Add a room, and choose the lights, blinds or heating that Druthers should learn about.",stopped:"This room is not running","stopped.advice":"It may be starting. If it does not appear, enable or reload it in the settings.","view.now":"Now","view.habits":"Habits","view.timeline":"Timeline","view.worth":"Worth it?","view.net":"The net","view.what-if":"What if","view.teach":"Teach","mode.watch":"Druthers is only watching. It changes nothing, except to keep a limit.","mode.suggest":"Druthers asks before it changes anything, except to keep a limit.","mode.act":"Druthers makes changes by itself.","status.moved":"Would change","status.already":"As preferred","status.held":"On hold","status.limited":"Limited","status.no_evidence":"Left alone","now.title":"Right now","now.apply":"Make these changes","now.starting":"Home Assistant is still starting. The controls will appear in a moment.","now.paused":"Learning is paused, so changes by hand are not being noted.","hold.until":"Held until {time} at the latest.","hold.release":"Release","suggestions.title":"Suggestions","suggestions.accept":"Yes, do it","suggestions.decline":"No, thanks","limits.title":"Limits","limits.none":"There are none. A limit is a rule that Druthers never breaks, such as a lowest temperature.","limits.in_force":"In force","limits.idle":"Not needed now","limits.suspended":"Suspended until {time}","limits.suspend":"Suspend for an hour","limits.suspend.verb":"Suspend","limits.suspend.confirm":"\u201C{name}\u201D will not be kept for the next hour. Then it comes back by itself.","limits.resume":"Resume","habits.intro":"Learned from changes made by hand. Where two habits apply, the higher one wins. Pin one to keep it for good.","habits.none":"No habits yet","habits.none.advice":"Use the room as usual. Druthers learns every night, and a habit takes a few days. To be quicker, answer some questions under Teach.","habits.learn":"Learn now","habits.learned":"The habits are up to date.","habits.why":"Why?","habits.pin":"Pin","habits.pinned":"It is now a stated preference.","habits.edit":"Edit","habits.forget":"Forget this habit?","habits.forget.confirm":"Druthers will stop following this, and will not learn it again.","habits.suspended":"Suspended: undone twice running","record.overrides":"1 change by hand|{count} changes by hand","record.days":"on 1 day|on {count} days","record.kept":"kept once|kept {count} times","record.undone":"undone once|undone {count} times","record.taught":"From answers to questions","hunches.title":"Not sure yet","hunches.intro":"Druthers has noticed these, and does not act on them yet.","hunches.seen":"Seen on {days} of {out_of} days","stated.title":"Stated preferences","stated.intro":"These come before every habit.","evidence.intro":"It was learned from these changes by hand:","evidence.none":"The journal has no changes by hand for this. It rests on answers, on moves that were kept, or on older days.","evidence.forget":"Forget this change?","evidence.forget.confirm":"Druthers will no longer learn from it, or from others made at the same moment.","editor.title":"Edit this habit","editor.intro":"Saving makes it a stated preference, which learning never changes.","editor.exact":"a number","editor.level":"Level","editor.when":"When","editor.above":"Above","editor.below":"Below","editor.after":"After","editor.before":"Before","editor.save":"Save","timeline.intro":"Choose a day to enlarge it. Drag across the chart to select a span.","timeline.earlier":"Earlier week","timeline.later":"Later week","timeline.range":"{low} at the bottom, {high} at the top","legend.person":"By hand","legend.druthers":"Druthers","legend.automation":"An automation","legend.device":"The device, or unknown","legend.gap":"Forgotten or not recorded","origin.person":"by hand","origin.druthers":"by Druthers","origin.automation":"by an automation","origin.device":"by the device itself","origin.unknown":"by someone or something unknown","changes.title":"1 change|{count} changes","changes.from":"From","changes.to":"To","changes.none":"Nothing changed in this span. Try another day or week.","changes.more":"Show more","changes.clear":"Clear the selection","changes.forget":"Forget this span","changes.forget.confirm":"All that happened in this room from {start} to {end} will be deleted from the journal, and nothing will be learned from it. This cannot be undone.","changes.as.person":"This was a person","changes.as.machine":"This was not a person","changes.relabelled":"Relabelled. The habits are up to date.","worth.title":"The last week","worth.no_score":"No score yet","worth.saved.did":"Saved {saved} of {changes} changes","worth.saved.would":"Would have saved {saved} of {changes} changes","worth.wrong.did":"1 move was undone.|{count} moves were undone.","worth.wrong.would":"1 move would have been wrong.|{count} moves would have been wrong.","worth.ready":"That is good enough to let it act.","worth.not_ready":"Give it more time before you let it act.","worth.set.watch":"Only watch","worth.set.suggest":"Let it suggest","worth.set.act":"Let it act","worth.no_select":"Enable this room's mode entity to change the mode here.","worth.weeks":"Week by week","worth.intro":"Each day is judged by the habits that were known before it. For days of watching, the figures are what would have happened.","worth.none":"The first score comes after a full day. Use the room as usual, and look again tomorrow.","worth.by_hand":"Changes by hand","worth.saved":"Saved","worth.wrong":"Undone","worth.days":"1 day|{count} days","worth.week":"Week from","worth.table":"Show as a table","net.title":"What depends on what","net.intro":"An arrow leads to each control from the things that matter for it. Choose one to see how.","net.none":"Nothing depends on anything yet","net.none.advice":"The picture appears with the first habit or stated preference. Answer some questions under Teach to start it off.","net.clock":"Time","net.effect":"{source} \u2192 {control}","net.order":"The first row that fits decides.","net.when":"When","net.best_first":"Best first","net.always":"At any time","net.otherwise":"Otherwise it is left alone","net.stated":"Stated","net.decides":"Applies now","net.better":"is better than","net.equal":"is as good as","net.unknown":"not known which is better","what_if.title":"What if\u2026","what_if.intro":"Try out another situation. Nothing in the room will move.","what_if.reset":"Back to now","what_if.time":"Time of day","what_if.as_now":"{now} (now)","what_if.choice":"Druthers would choose","flips.alternatives":"The next best","flips.alternatives.intro":"Each is the same as the choice, except for what is listed. A longer bar is a closer second.","flips.degree":"How good it is","flips.title":"Compare two","flips.a":"First","flips.b":"Second","flips.choice":"The choice","flips.present":"The room as it is","flips.steps":"These steps lead there from the other, and none is for the worse:","relation.better":"The first is better.","relation.worse":"The second is better.","relation.indifferent":"The first is just as good as the second.","relation.incomparable":"Nothing that is known says which is better.","relation.unknown":"This took too long to work out. Try two that differ less.","teach.title":"Which would you rather?","teach.intro":"Answer as the person who lives here would. Each question is chosen to settle as much as it can.","teach.when":"When {facts}.","teach.any_time":"In general.","teach.light":"it is light outside","teach.dark":"it is dark outside","teach.either":"Either is fine","teach.cant_say":"Can't say","teach.skip":"Skip","teach.answered":"1 answer given. See what it taught under Habits.|{count} answers given. See what they taught under Habits.","teach.none":"No questions for now","teach.none.advice":"No answer would settle much. Look again after a few days, or after adding context to the room.","card.description":"What Druthers did last and why, with a button to take it back.","card.undo":"Not like that","card.undone":"Put back. Druthers will remember that.","card.nothing":"Nothing to report. When Druthers changes something, it says why here.","card.stopped":"Druthers is not running in this room. The switches work as usual.","card.no_room":"Edit this card, and choose a room."}});function S2(C){let H=C.startsWith("de")?T3:F3;return(V,L={})=>(H[V].split("|").at(L.count===1?0:-1)??"").replace(/{(\w+)}/g,(r,t)=>String(L[t]))}var C5=u(()=>{"use strict";E3();R3()});var R1,H5=u(()=>{"use strict";P3();C5();R1=class C{constructor(H){this.hass=H;this.t=S2(H.language),this.clock=new c2(H.language,H.config.time_zone,H.locale.time_format),this.numbers=new Intl.NumberFormat(H.language),this.lists=new Intl.ListFormat(H.language.startsWith("de")?"de":"en-GB")}static of(H,V){let L=e=>[e.connection,e.language,e.locale,e.config.time_zone];return V&&L(V.hass).every((e,r)=>e===L(H)[r])?V:new C(H)}get connection(){return this.hass.connection}async send(H,V){try{return await this.connection.sendMessagePromise({type:H,...V})}catch(L){throw new Error(await this.explain(L))}}async call(H,V,{returns:L=!1}={}){let[M,e]=H.split("."),r={domain:M,service:e,service_data:V,return_response:L};return(await this.send("call_service",r)).response}async explain(H){let{translation_domain:V,translation_key:L}=H;if(!V||!L)return H.message??this.t("error.connection");let M=await this.hass.loadBackendTranslation("exceptions",V),e=`component.${V}.exceptions.${L}.message`;return M(e,H.translation_placeholders)||(H.message??L)}level(H,V){if(V==null)return this.t("level.none");if(typeof V=="string")return H?.options.find(M=>M.value===V)?.text??V;let L=H?.scale?.unit??"";return`${this.numbers.format(V)}${L==="%"||!L?"":"\xA0"}${L}`}list(H){return this.lists.format(H)}}});function Q7(C){this._$AN!==void 0?(h2(this),this._$AM=C,$3(this)):this._$AM=C}function j7(C,H=!1,V=0){let L=this._$AH,M=this._$AN;if(M!==void 0&&M.size!==0)if(H)if(Array.isArray(L))for(let e=V;e<L.length;e++)J1(L[e],!1),h2(L[e]);else L!=null&&(J1(L,!1),h2(L));else J1(this,C)}var J1,h2,$3,q7,$1,V5=u(()=>{X1();a1();a1();J1=(C,H)=>{let V=C._$AN;if(V===void 0)return!1;for(let L of V)L._$AO?.(H,!1),J1(L,H);return!0},h2=C=>{let H,V;do{if((H=C._$AM)===void 0)break;V=H._$AN,V.delete(C),C=H}while(V?.size===0)},$3=C=>{for(let H;H=C._$AM;C=H){let V=H._$AN;if(V===void 0)H._$AN=V=new Set;else if(V.has(C))break;V.add(C),q7(H)}};q7=C=>{C.type==j.CHILD&&(C._$AP??=j7,C._$AQ??=Q7)},$1=class extends X{constructor(){super(...arguments),this._$AN=void 0}_$AT(H,V,L){super._$AT(H,V,L),$3(this),this.isConnected=H._$AU}_$AO(H,V=!0){H!==this.isConnected&&(this.isConnected=H,H?this.reconnected?.():this.disconnected?.()),V&&(J1(this,H),h2(this))}setValue(H){if(u2(this._$Ct))this._$Ct._$AI(H,this);else{let V=[...this._$Ct._$AH];V[this._$Ci]=H,this._$Ct._$AI(V,this,0)}}disconnected(){}reconnected(){}}});var L5,D3,_3=u(()=>{H1();V5();a1();L5=new WeakMap,D3=q(class extends $1{render(C){return s}update(C,[H]){let V=H!==this.G;return V&&this.rt(void 0),(V||this.lt!==this.ct)&&(this.G=H,this.ht=C.options?.host,this.rt(this.ct=C.element)),s}rt(C){if(this.G!==void 0)if(this.isConnected||(C=void 0),typeof this.G=="function"){let H=this.ht??globalThis,V=L5.get(H);V===void 0&&(V=new WeakMap,L5.set(H,V)),V.get(this.G)!==void 0&&this.G.call(this.ht,void 0),V.set(this.G,C),C!==void 0&&this.G.call(this.ht,C)}else this.G.value=C}get lt(){return typeof this.G=="function"?L5.get(this.ht??globalThis)?.get(this.G):this.G?.value}disconnected(){this.lt===this.ct&&this.rt(void 0)}reconnected(){this.rt(this.ct)}})});var N3=u(()=>{_3()});function K7(C){queueMicrotask(()=>C?.isConnected&&C.showModal())}function f2(C){C.target.closest("dialog")?.close()}function L1(C,H,V){C.dispatchEvent(new CustomEvent(H,{detail:V,bubbles:!0,composed:!0}))}function H2(C,H={}){let V=document.querySelector("home-assistant");V&&L1(V,"hass-notification",{id:"druthers",message:C,...H})}var f1,A1,V1,C2,I3,g2,J,K=u(()=>{"use strict";p1();N();N3();f1="/config/integrations/integration/druthers",A1=C=>n`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${C}></path></svg>`,V1=(C,H,V,L=s)=>n`
  <section class="card notice">
    ${A1(C)}
    <h2>${H}</h2>
    <p class="quiet">${V}</p>
    ${L}
  </section>
`,C2=({t:C})=>n`<p class="card notice quiet" role="status">${C("loading")}</p>`,I3=({t:C},H,V)=>n`
  <div role="alert">
    ${V1(o2,C("error.title"),H.message,n`<button class="tonal" @click=${V}>${C("retry")}</button>`)}
  </div>
`;g2=(C,H,V)=>n`
  <dialog aria-labelledby="dialog-title" ${D3(K7)} @close=${V}>
    <div class="stack">
      <h2 id="dialog-title">${C}</h2>
      ${H}
    </div>
  </dialog>
`;J=C=>C.target.value});var P,Q=u(()=>{"use strict";N();P=k`
  :host {
    /* The theme's colours are too faint for text, so they lean towards the text's own. */
    --accent: color-mix(in srgb, var(--primary-color) 68%, var(--primary-text-color));
    --good: color-mix(in srgb, var(--success-color) 66%, var(--primary-text-color));
    --warn: color-mix(in srgb, var(--warning-color) 48%, var(--primary-text-color));
    --bad: color-mix(in srgb, var(--error-color) 70%, var(--primary-text-color));
    --quiet: color-mix(in srgb, var(--secondary-text-color) 80%, var(--primary-text-color));
    --surface: var(--card-background-color);
    --line: 1px solid var(--divider-color);
    --by-hand: #d9730d;
    --by-us: var(--primary-color);
    display: block;
    color: var(--primary-text-color);
    line-height: 1.45;
    overflow-wrap: anywhere;
  }
  * {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  h2,
  h3,
  p,
  ul,
  ol {
    margin: 0;
  }
  h2 {
    font-size: 20px;
    font-weight: 400;
  }
  h3,
  strong {
    font-size: inherit;
    font-weight: 500;
  }
  ul,
  ol {
    padding: 0;
    list-style: none;
  }
  a {
    color: var(--accent);
  }
  .card {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-width: 0;
    padding: 16px;
    background: var(--ha-card-background, var(--surface));
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    box-shadow: var(--ha-card-box-shadow, none);
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: 16px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1 1 200px;
    min-width: 0;
  }
  /* A button with no outline lines up by its text. */
  .row > .flush {
    margin-inline: -14px;
  }
  .row:has(> .flush) {
    column-gap: 28px;
    row-gap: 0;
  }
  .items > li {
    padding: 12px 0;
    border-top: var(--line);
  }
  .items > li:last-child {
    padding-bottom: 0;
  }
  .quiet {
    color: var(--quiet);
  }
  .icon {
    flex: none;
    width: 24px;
    height: 24px;
    fill: currentColor;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  button,
  .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 40px;
    padding: 0 14px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent);
    font: inherit;
    font-weight: 500;
    text-decoration: none;
    cursor: pointer;
  }
  button:hover,
  .tonal {
    background: color-mix(in srgb, var(--primary-color) 12%, transparent);
  }
  .filled,
  button.filled:hover {
    background: var(--accent);
    color: var(--surface);
  }
  button.danger {
    color: var(--bad);
  }
  button:disabled {
    background: none;
    color: var(--disabled-text-color);
    cursor: default;
  }
  :host([busy]) button {
    cursor: progress;
    opacity: 0.7;
  }
  .tag {
    --tint: var(--quiet);
    display: inline-block;
    padding: 1px 10px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--tint) 9%, var(--surface));
    color: var(--tint);
    font-size: 13px;
    font-weight: 500;
  }
  .tag.accent {
    --tint: var(--accent);
  }
  .tag.good {
    --tint: var(--good);
  }
  .tag.warn {
    --tint: var(--warn);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(200px, 1fr));
    gap: 12px;
  }
  .field {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
    color: var(--quiet);
  }
  select,
  input:not([type="checkbox"]) {
    width: 100%;
    min-width: 0;
    height: 44px;
    padding: 0 10px;
    border: 1px solid var(--secondary-text-color);
    border-radius: 8px;
    background: var(--surface);
    color: var(--primary-text-color);
    font: inherit;
    font-size: 16px;
    text-overflow: ellipsis;
  }
  input[type="checkbox"] {
    flex: none;
    width: 20px;
    height: 20px;
    margin: 0;
    accent-color: var(--accent);
  }
  .notice {
    align-items: center;
    padding: 32px 16px;
    text-align: center;
  }
  .notice .icon {
    width: 48px;
    height: 48px;
    color: var(--quiet);
  }
  .notice p {
    max-width: 46ch;
  }
  .alert {
    padding: 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--warning-color) 18%, var(--surface));
  }
  .legend {
    column-gap: 16px;
    color: var(--quiet);
    font-size: 13px;
  }
  .legend li {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 8px 8px 8px 0;
    border-top: var(--line);
    text-align: start;
    font-weight: 400;
  }
  thead th {
    border: 0;
    color: var(--quiet);
  }
  summary {
    padding: 8px 0;
    color: var(--accent);
    cursor: pointer;
  }
  dialog {
    width: min(480px, 100vw - 32px);
    max-width: none;
    padding: 24px;
    border: 0;
    border-radius: 24px;
    background: var(--surface);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 50%);
  }
  dialog .buttons {
    justify-content: flex-end;
  }
`});var D1,M5=u(()=>{"use strict";D1=class{constructor(H,V){this.host=H;this.type=V;this.failed=!1;this.start=()=>{this.hostDisconnected();let{connection:H}=this;if(!H||!this.host.isConnected)return;let V=!0,L,M=i=>{V&&(this.value=i,this.failed=i===void 0,this.host.requestUpdate())},e={type:this.type,config_entry_id:this.roomId},r=H.subscribeMessage(M,e,{resubscribe:!1}).catch(()=>{M(void 0),V&&(L=window.setTimeout(this.start,5e3))}),t=()=>{r=Promise.resolve(),L=window.setTimeout(this.start)};H.addEventListener("ready",t),this.stop=()=>{V=!1,window.clearTimeout(L),H.removeEventListener("ready",t),r.then(i=>i?.()).catch(()=>{})}};H.addController(this)}follow(H,V){H===this.connection&&V===this.roomId||(this.connection=H,this.roomId=V,this.start())}hostConnected(){this.start()}hostDisconnected(){this.stop?.(),this.stop=void 0}}});var W3,O2,G3=u(()=>{H1();a1();X1();W3=(C,H,V)=>{let L=new Map;for(let M=H;M<=V;M++)L.set(C[M],M);return L},O2=q(class extends X{constructor(C){if(super(C),C.type!==j.CHILD)throw Error("repeat() can only be used in text expressions")}dt(C,H,V){let L;V===void 0?V=H:H!==void 0&&(L=H);let M=[],e=[],r=0;for(let t of C)M[r]=L?L(t,r):r,e[r]=V(t,r),r++;return{values:e,keys:M}}render(C,H,V){return this.dt(C,H,V).values}update(C,[H,V,L]){let M=h3(C),{values:e,keys:r}=this.dt(H,V,L);if(!Array.isArray(M))return this.ut=r,e;let t=this.ut??=[],i=[],o,a,A=0,d=M.length-1,p=0,l=e.length-1;for(;A<=d&&p<=l;)if(M[A]===null)A++;else if(M[d]===null)d--;else if(t[A]===r[p])i[p]=l1(M[A],e[p]),A++,p++;else if(t[d]===r[l])i[l]=l1(M[d],e[l]),d--,l--;else if(t[A]===r[l])i[l]=l1(M[A],e[l]),E1(C,i[l+1],M[A]),A++,l--;else if(t[d]===r[p])i[p]=l1(M[d],e[p]),E1(C,M[A],M[d]),d--,p++;else if(o===void 0&&(o=W3(r,p,l),a=W3(t,A,d)),o.has(t[A]))if(o.has(t[d])){let m=a.get(r[p]),x=m!==void 0?M[m]:null;if(x===null){let S=E1(C,M[A]);l1(S,e[p]),i[p]=S}else i[p]=l1(x,e[p]),E1(C,M[A],x),M[m]=null;p++}else Z2(M[d]),d--;else Z2(M[A]),A++;for(;p<=l;){let m=E1(C,i[l+1]);l1(m,e[p]),i[p++]=m}for(;A<=d;){let m=M[A++];m!==null&&Z2(m)}return this.ut=r,F1(C,i),G}})});var e5=u(()=>{G3()});var V2,U3,U,z3,Q3=u(()=>{B1();V2={INITIAL:0,PENDING:1,COMPLETE:2,ERROR:3},U3=Symbol(),U=class{get taskComplete(){return this.t||(this.i===1?this.t=new Promise(((H,V)=>{this.o=H,this.h=V})):this.i===3?this.t=Promise.reject(this.l):this.t=Promise.resolve(this.u)),this.t}constructor(H,V,L){this.p=0,this.i=0,(this._=H).addController(this);let M=typeof V=="object"?V:{task:V,args:L};this.v=M.task,this.j=M.args,this.m=M.argsEqual??z3,this.k=M.onComplete,this.A=M.onError,this.autoRun=M.autoRun??!0,"initialValue"in M&&(this.u=M.initialValue,this.i=2,this.O=this.T?.())}hostUpdate(){this.autoRun===!0&&this.S()}hostUpdated(){this.autoRun==="afterUpdate"&&this.S()}T(){if(this.j===void 0)return;let H=this.j();if(!Array.isArray(H))throw Error("The args function must return an array");return H}async S(){let H=this.T(),V=this.O;this.O=H,H===V||H===void 0||V!==void 0&&this.m(V,H)||await this.run(H)}async run(H){let V,L;H??=this.T(),this.O=H,this.i===1?this.q?.abort():(this.t=void 0,this.o=void 0,this.h=void 0),this.i=1,this.autoRun==="afterUpdate"?queueMicrotask((()=>this._.requestUpdate())):this._.requestUpdate();let M=++this.p;this.q=new AbortController;let e=!1;try{V=await this.v(H,{signal:this.q.signal})}catch(r){e=!0,L=r}if(this.p===M){if(V===U3)this.i=0;else{if(e===!1){try{this.k?.(V)}catch{}this.i=2,this.o?.(V)}else{try{this.A?.(L)}catch{}this.i=3,this.h?.(L)}this.u=V,this.l=L}this._.requestUpdate()}}abort(H){this.i===1&&this.q?.abort(H)}get value(){return this.u}get error(){return this.l}get status(){return this.i}render(H){switch(this.i){case 0:return H.initial?.();case 1:return H.pending?.();case 2:return H.complete?.(this.value);case 3:return H.error?.(this.error);default:throw Error("Unexpected status: "+this.i)}}},z3=(C,H)=>C===H||C.length===H.length&&C.every(((V,L)=>!y1(V,H[L])))});var s1=u(()=>{Q3()});var B,C1=u(()=>{"use strict";s1();N();z();K();Q();B=class extends Y{constructor(){super(...arguments);this.busy=!1}render(){return n`<div class="stack">${this.content()}</div>
      ${this.confirmation()}`}command(V,L={}){return this.home.send(`druthers/${V}`,{config_entry_id:this.room.id,...L})}action(V,L,M=!1){let e={config_entry_id:this.room.id,...L};return this.home.call(`druthers.${V}`,e,{returns:M})}async attempt(V,L){if(!this.busy){this.busy=!0;try{await V(),L&&H2(L)}catch(M){H2(M.message,{duration:1e4,dismissable:!0})}finally{this.busy=!1}}}perform(V,L,M){return this.attempt(()=>this.action(V,L),M)}confirm(V){this.doubt=V}confirmation(){if(!this.doubt)return s;let{title:V,text:L,verb:M,go:e}=this.doubt,r=n`
      <p>${L}</p>
      <div class="row buttons" @click=${f2}>
        <button>${this.home.t("cancel")}</button>
        <button class="filled" @click=${e}>${M}</button>
      </div>
    `;return g2(V,r,()=>this.doubt=void 0)}fetched(V,L){return V.status===V2.ERROR?I3(this.home,V.error,()=>V.run()):V.value===void 0?C2(this.home):L(V.value)}control(V){return this.room.controls.find(L=>L.id===V)}nameOf(V){return this.control(V)?.name??V}level(V,L){return this.home.level(this.control(V),L)}step({control:V,from:L,to:M}){return`${this.level(V,L)} \u2192 ${this.level(V,M)}`}};B.styles=P,c([D({attribute:!1})],B.prototype,"home",2),c([D({attribute:!1})],B.prototype,"room",2),c([D({type:Boolean,reflect:!0})],B.prototype,"busy",2),c([y()],B.prototype,"doubt",2)});function w2(C,H,V,L=()=>s){let M=e=>{let r=H.controls.find(({id:i})=>i===e.control),t=e.from===e.to?"":`${C.level(r,e.from)} \u2192 `;return n`
      <li class="choice">
        <span class="disc">${L2(e.control)}</span>
        <div>
          <div class="row">
            <h3>${r?.name}: ${t}${C.level(r,e.to)}</h3>
            <span class="tag ${X7[e.status]}">${C.t(`status.${e.status}`)}</span>
          </div>
          <p class="quiet">${e.reason}</p>
          ${L(e)}
        </div>
      </li>
    `};return n`<ul class="items">
    ${V.map(M)}
  </ul>`}var Y7,X7,L2,b2,M2=u(()=>{"use strict";p1();N();K();Y7={light:_5,cover:B5,climate:U5,fan:R5,humidifier:Q5,media_player:W5},X7={moved:"accent",already:"good",held:"warn",limited:"warn",no_evidence:""},L2=C=>A1(Y7[C.split(".")[0]??""]??z5);b2=k`
  .choice {
    display: grid;
    grid-template-columns: 40px 1fr;
    gap: 12px;
  }
  .choice h3 {
    font-size: 16px;
  }
  .choice .row {
    row-gap: 2px;
  }
  .disc {
    display: grid;
    place-items: center;
    height: 40px;
    border-radius: 50%;
    background: color-mix(in srgb, var(--primary-color) 14%, transparent);
    color: var(--accent);
  }
`});var _1,j3=u(()=>{"use strict";s1();N();z();Q();C1();_1=class extends B{constructor(){super(...arguments);this.evidence=new U(this,{args:()=>[this.habit,this.room.revision],task:([V])=>this.command("evidence",{habit:V})})}content(){let{t:V}=this.home;return this.fetched(this.evidence,({overrides:L})=>L.length?n`<p class="quiet">${V("evidence.intro")}</p>
            <ul>
              ${L.map(M=>this.override(M))}
            </ul>`:n`<p class="quiet">${V("evidence.none")}</p>`)}override(V){let{t:L,clock:M}=this.home,e=`${M.say(V.time)}: ${this.step(V)}`;return n`
      <li>
        <span>${e}</span>
        <button class="danger" @click=${()=>this.confirm({title:L("evidence.forget"),text:`${e}. ${L("evidence.forget.confirm")}`,verb:L("forget"),go:()=>this.perform("forget",{override:V.override},L("forgotten"))})}>
          ${L("forget")}<span class="unseen">${e}</span>
        </button>
      </li>
    `}};_1.styles=[P,k`
      :host {
        margin-top: 8px;
        padding: 12px;
        border: var(--line);
        border-radius: 8px;
      }
      .stack {
        gap: 4px;
      }
      ul {
        position: relative;
        max-height: 280px;
        overflow-y: auto;
      }
      li {
        display: flex;
        align-items: center;
        justify-content: space-between;
      }
      li button {
        flex: none;
        outline-offset: -2px;
      }
    `],c([D()],_1.prototype,"habit",2),_1=c([E("druthers-evidence")],_1)});var t5,r5,q3,x1,K3=u(()=>{"use strict";N();z();K();Q();C1();t5={above:"number",below:"number",after:"time",before:"time"},r5="",q3=C=>Object.keys(t5).filter(H=>H in(C.not??C)),x1=class extends B{get best(){return this.habit.order.flat()[0]??""}edited(H){let{control:V,when:L,order:M}=this.habit,e=L.flatMap((t,i)=>{let o=q3(t).map(A=>{let d=H.get(`${A}${i}`);return[A,t5[A]==="number"?Number(d):d]}),a={...t.not??t,...Object.fromEntries(o)};return H.has(`keep${i}`)?[t.not?{not:a}:a]:[]}),r=H.has("number")?Number(H.get("number")):H.get("level");return{control:V,when:e.length?e:void 0,order:r===this.best?M:[r]}}async save(H){H.preventDefault();let V=H.target,L=this.edited(new FormData(V));await this.attempt(async()=>{try{await this.command("edit_habit",{habit:this.habit.id,preference:L}),H2(this.home.t("habits.pinned")),V.closest("dialog")?.close()}catch(M){this.error=M.message}})}content(){let{t:H}=this.home,V=n`
      <form class="stack" @submit=${this.save}>
        <p class="quiet">${H("editor.intro")}</p>
        <div class="pair">${this.levelFields()}</div>
        ${this.habit.when.length?n`<h3>${H("editor.when")}</h3>`:s}
        ${this.habit.when.map((L,M)=>this.testFields(L,M))}
        ${this.error?n`<p class="alert" role="alert">${this.error}</p>`:s}
        <div class="row buttons">
          <button type="button" @click=${f2}>${H("cancel")}</button>
          <button class="filled">${H("editor.save")}</button>
        </div>
      </form>
    `;return g2(H("editor.title"),V,()=>L1(this,"closed"))}levelFields(){let{t:H}=this.home,{options:V=[],scale:L,name:M}=this.control(this.habit.control)??{},e=this.chosen??(typeof this.best=="number"?r5:this.best),r=L?[...V,{value:r5,text:H("editor.exact")}]:V,t=n`
      <label class="field">
        ${H("editor.level")} ${L?.unit?`(${L.unit})`:""}
        <input
          name="number"
          type="number"
          required
          step="any"
          min=${L?.low??s}
          max=${L?.high??s}
          value=${typeof this.best=="number"?this.best:s}
        />
      </label>
    `;return n`
      <label class="field">
        ${M}
        <select name="level" @change=${i=>this.chosen=J(i)}>
          ${r.map(({value:i,text:o})=>n`<option value=${i} ?selected=${i===e}>${o}</option>`)}
        </select>
      </label>
      ${e===r5?t:s}
    `}testFields(H,V){let L=M=>n`
      <label class="field">
        ${this.home.t(`editor.${M}`)}
        <input
          name="${M}${V}"
          type=${t5[M]}
          required
          step="any"
          value=${(H.not??H)[M]??""}
        />
      </label>
    `;return n`
      <div class="test" role="group" aria-labelledby="test${V}">
        <label class="keep" id="test${V}">
          <input type="checkbox" name="keep${V}" checked />${this.habit.phrases[V]}
        </label>
        <div class="pair">${q3(H).map(L)}</div>
      </div>
    `}};x1.styles=[P,k`
      .pair {
        display: grid;
        grid-template-columns: repeat(auto-fit, minmax(110px, 1fr));
        gap: 12px;
      }
      .keep {
        display: flex;
        align-items: center;
        gap: 12px;
        min-height: 28px;
      }
      .test .pair {
        margin-inline-start: 32px;
      }
      .test:has([type="checkbox"]:not(:checked)) .pair {
        display: none;
      }
    `],c([D({attribute:!1})],x1.prototype,"habit",2),c([y()],x1.prototype,"chosen",2),c([y()],x1.prototype,"error",2),x1=c([E("druthers-habit-editor")],x1)});var O1,Y3=u(()=>{"use strict";p1();N();z();e5();K();Q();C1();M2();j3();K3();O1=class extends B{content(){let{home:H,room:V}=this,{t:L}=H,M=n`
      <button class="tonal" @click=${()=>this.perform("learn",{},L("habits.learned"))}>
        ${L(this.busy?"working":"habits.learn")}
      </button>
    `,e=V.habits.length?n`<div class="row">
          <p class="grow quiet">${L("habits.intro")}</p>
          ${M}
        </div>`:V1(G5,L("habits.none"),L("habits.none.advice"),M),r=n`
      <druthers-habit-editor
        .home=${H}
        .room=${V}
        .habit=${this.editing}
        @closed=${()=>this.editing=void 0}
      ></druthers-habit-editor>
    `;return n`
      ${e}
      ${V.controls.map(({id:t,name:i})=>this.group(n`${L2(t)}${i}`,V.habits.filter(o=>o.control===t)))}
      ${this.group(L("hunches.title"),V.hunches,L("hunches.intro"))} ${this.stated()}
      ${this.editing?r:s}
    `}group(H,V,L){return V.length?n`
      <section class="card">
        <h2 class="row">${H}</h2>
        ${L?n`<p class="quiet">${L}</p>`:s}
        <ul class="items">
          ${O2(V,({id:M})=>M,M=>this.habit(M))}
        </ul>
      </section>
    `:s}record({record:H,seen:V}){let{t:L}=this.home;return V?L("hunches.seen",V):!H.overrides&&!H.kept&&H.evidence?L("record.taught"):["overrides","days","kept","undone"].filter(e=>H[e]).map(e=>L(`record.${e}`,{count:H[e]})).join(" \xB7 ")}habit(H){let{t:V}=this.home,{id:L,sentence:M}=H,e=this.opened===L,r=()=>this.confirm({title:V("habits.forget"),text:`${M} ${V("habits.forget.confirm")}`,verb:V("forget"),go:()=>this.perform("forget",{habit:L},V("forgotten"))}),t=n`<druthers-evidence
      .home=${this.home}
      .room=${this.room}
      .habit=${L}
    ></druthers-evidence>`;return n`
      <li>
        <div class="row">
          <div class="grow">
            <p class="sentence" id="h${L}">${M}</p>
            <p class="quiet">
              ${this.record(H)}
              ${H.suspended?n`<span class="tag warn">${V("habits.suspended")}</span>`:s}
            </p>
          </div>
          <div class="verbs" role="group" aria-labelledby="h${L}">
            <button aria-expanded=${e} @click=${()=>this.opened=e?void 0:L}>
              ${V("habits.why")}
            </button>
            <button @click=${()=>this.perform("pin",{habit:L},V("habits.pinned"))}>
              ${V("habits.pin")}
            </button>
            <button @click=${()=>this.editing=H}>${V("habits.edit")}</button>
            <button class="danger" @click=${r}>${V("forget")}</button>
          </div>
        </div>
        ${e?t:s}
      </li>
    `}stated(){let{t:H}=this.home;return this.room.preferences.length?n`
      <section class="card">
        <h2>${H("stated.title")}</h2>
        <p class="quiet">${H("stated.intro")} <a href=${f1}>${H("open_settings")}</a></p>
        <ul class="items">
          ${this.room.preferences.map(V=>n`<li class="sentence">${V}</li>`)}
        </ul>
      </section>
    `:s}};O1.styles=[P,k`
      h2 .icon {
        color: var(--accent);
      }
      .sentence {
        font-size: 16px;
      }
      .grow {
        flex-basis: 320px;
      }
      .verbs {
        display: flex;
        flex-wrap: wrap;
        margin-inline: -10px;
      }
      .verbs button {
        padding: 0 10px;
      }
      .items .row {
        gap: 0 24px;
      }
    `],c([y()],O1.prototype,"editing",2),c([y()],O1.prototype,"opened",2),O1=c([E("druthers-habits")],O1)});var k2,C4,X3=u(()=>{V5();a1();Y2();k2=class{constructor(H,{target:V,config:L,callback:M,skipInitial:e}){this.t=new Set,this.o=!1,this.i=!1,this.h=H,V!==null&&this.t.add(V??H),this.l=L,this.o=e??this.o,this.callback=M,window.ResizeObserver?(this.u=new ResizeObserver(r=>{this.handleChanges(r),this.h.requestUpdate()}),H.addController(this)):console.warn("ResizeController error: browser does not support ResizeObserver.")}handleChanges(H){this.value=this.callback?.(H,this.u)}hostConnected(){for(let H of this.t)this.observe(H)}hostDisconnected(){this.disconnect()}async hostUpdated(){!this.o&&this.i&&this.handleChanges([]),this.i=!1}observe(H){this.t.add(H),this.u.observe(H,this.l),this.i=!0,this.h.requestUpdate()}unobserve(H){this.t.delete(H),this.u.unobserve(H)}disconnect(){this.u.disconnect()}target(H){return C4(this,H)}},C4=q(class extends $1{constructor(){super(...arguments),this.observing=!1}render(C,H){}update(C,[H,V]){this.controller=H,this.part=C,this.observe=V,V===!1?(H.unobserve(C.element),this.observing=!1):this.observing===!1&&(H.observe(C.element),this.observing=!0)}disconnected(){this.controller?.unobserve(this.part.element),this.observing=!1}reconnected(){this.observe!==!1&&this.observing===!1&&(this.controller?.observe(this.part.element),this.observing=!0)}})});function*i5(C,H){let V=typeof H=="function";if(C!==void 0){let L=-1;for(let M of C)L>-1&&(yield V?H(L):H),L++,yield M}}var J3=u(()=>{});var C0=u(()=>{J3()});function H0(C,H){C[H]?C[H]++:C[H]=1}function V0(C,H){C[H]!==void 0&&!--C[H]&&delete C[H]}function e2(C,H,V,L){let M=""+H,e=""+V;if(!C&&M>e){let r=M;M=e,e=r}return M+""+e+""+(L===void 0?"\0":L)}function e4(C,H,V,L){let M=""+H,e=""+V;if(!C&&M>e){let t=M;M=e,e=t}let r={v:M,w:e};return L!=null&&(r.name=L),r}function o5(C,H){return e2(C,H.v,H.w,H.name)}function t4(C){let H={options:{directed:C.isDirected(),multigraph:C.isMultigraph(),compound:C.isCompound()},nodes:i4(C),edges:o4(C)},V=C.graph();return V!==void 0&&(H.value=structuredClone(V)),H}function i4(C){return C.nodes().map(H=>{let V=C.node(H),L=C.parent(H),M={v:H};return V!==void 0&&(M.value=V),L!==void 0&&(M.parent=L),M})}function o4(C){return C.edges().map(H=>{let V=C.edge(H),L={v:H.v,w:H.w};return H.name!==void 0&&(L.name=H.name),V!==void 0&&(L.value=V),L})}function a4(C){let H=new v5(C.options);return C.value!==void 0&&H.setGraph(C.value),C.nodes.forEach(V=>{H.setNode(V.v,V.value),V.parent!=null&&H.setParent(V.v,V.parent)}),C.edges.forEach(V=>{H.setEdge({v:V.v,w:V.w,name:V.name},V.value)}),H}function S0(C,H,V,L){return d4(C,String(H),V||A4,L||function(M){var e;return(e=C.outEdges(M))!=null?e:[]})}function d4(C,H,V,L){let M=Object.create(null),e,r=0,t=C.nodes(),i=function(A,d){let p=A.v===d?A.w:A.v,l=M[d],m=M[p];if(!l||!m)return;let x=V(A);l.distance+x<m.distance&&(M[p]={distance:l.distance+x,predecessor:d},e=!0)},o=function(){t.forEach(function(A){L(A).forEach(function(d){i(d,A)})})};t.forEach(function(A){let d=A===H?0:Number.POSITIVE_INFINITY;M[A]={distance:d,predecessor:""}});let a=t.length;for(let A=1;A<a&&(e=!1,r++,o(),!!e);A++);if(r===a-1&&(e=!1,o(),e))throw new Error("The graph contains a negative weight cycle");return M}function n4(C){let H=new Set,V=[],L;function M(e){var r,t;H.has(e)||(H.add(e),L.push(e),(r=C.successors(e))==null||r.forEach(M),(t=C.predecessors(e))==null||t.forEach(M))}return C.nodes().forEach(function(e){L=[],M(e),L.length&&V.push(L)}),V}function y2(C,H,V,L){let M=function(e){var r;return(r=C.outEdges(e))!=null?r:[]};return m4(C,String(H),V||p4,L||M)}function m4(C,H,V,L){let M=Object.create(null),e=new h0,r,t,i=function(o){let a=o.v!==r?o.v:o.w,A=M[a];if(!A)return;let d=V(o),p=t.distance+d;if(d<0)throw new Error("dijkstra does not allow negative edge weights. Bad edge: "+o+" Weight: "+d);p<A.distance&&(A.distance=p,A.predecessor=r,e.decrease(a,p))};for(C.nodes().forEach(function(o){let a=o===H?0:Number.POSITIVE_INFINITY;M[o]={distance:a,predecessor:""},e.add(o,a)});e.size()>0;){r=e.removeMin();let o=M[r];if(!o||o.distance===Number.POSITIVE_INFINITY)break;t=o,L(r).forEach(i)}return M}function l4(C,H,V){return C.nodes().reduce(function(L,M){return L[M]=y2(C,M,H,V),L},Object.create(null))}function g0(C){return f0(C,(H,V)=>{var L;(L=C.successors(V))==null||L.forEach(M=>H(M))})}function v4(C){return f0(C,(H,V,L)=>{var M;(M=C.nodeEdges(V))==null||M.forEach(e=>{e!==L&&H(e.v===V?e.w:e.v,e)})})}function f0(C,H){let V=0,L=[],M=new Map,e=[];function r(t,i){let o={onStack:!0,lowlink:V,index:V++};if(M.set(t,o),L.push(t),H((a,A)=>{if(M.has(a)){let d=M.get(a);d!=null&&d.onStack&&(o.lowlink=Math.min(o.lowlink,d.index))}else{r(a,A);let d=M.get(a);d&&(o.lowlink=Math.min(o.lowlink,d.lowlink))}},t,i),o.lowlink===o.index){let a=[],A;do{A=L.pop();let d=M.get(A);d&&(d.onStack=!1),a.push(A)}while(t!==A);e.push(a)}}return C.nodes().forEach(function(t){M.has(t)||r(t)}),e}function s4(C){let H;return C.isDirected()?H=g0(C):H=v4(C),H.filter(function(V){var L;let M=V[0];return M?V.length>1||V.length===1&&((L=C.outEdges(M,M))!=null?L:[]).length>0:!1})}function u4(C,H,V){return Z4(C,H||x4,V||function(L){var M;return(M=C.outEdges(L))!=null?M:[]})}function Z4(C,H,V){let L=Object.create(null),M=C.nodes();return M.forEach(function(e){let r=Object.create(null);L[e]=r,r[e]={distance:0,predecessor:""},M.forEach(function(t){e!==t&&(r[t]={distance:Number.POSITIVE_INFINITY,predecessor:""})}),V(e).forEach(function(t){let i=t.v===e?t.w:t.v,o=H(t),a=r[i];(!a||o<a.distance)&&(r[i]={distance:o,predecessor:e})})}),M.forEach(function(e){let r=L[e];r&&M.forEach(function(t){let i=L[t];i&&M.forEach(function(o){let a=i[e],A=r[o],d=i[o];if(a&&A&&d){let p=a.distance+A.distance;p<d.distance&&(d.distance=p,d.predecessor=A.predecessor)}})})}),L}function O0(C){let H=new Set,V=new Set,L=[];function M(e){var r;if(V.has(e))throw new B2;H.has(e)||(V.add(e),H.add(e),(r=C.predecessors(e))==null||r.forEach(M),V.delete(e),L.push(e))}if(C.sinks().forEach(M),H.size!==C.nodeCount())throw new B2;return L}function c4(C){if(C.isDirected()){try{O0(C)}catch(H){if(H instanceof B2)return!1;throw H}return!0}return S4(C)}function S4(C){let H=new Set;function V(L,M){var e;H.add(L);for(let r of(e=C.nodeEdges(L))!=null?e:[]){if(r===M)continue;let t=r.v===L?r.w:r.v;if(H.has(t)||V(t,r))return!0}return!1}for(let L of C.nodes())if(!H.has(L)&&V(L))return!1;return!0}function h4(C,H,V,L,M){Array.isArray(H)||(H=[H]);let e=(t=>{var i;return(i=C.isDirected()?C.successors(t):C.neighbors(t))!=null?i:[]}),r=new Set;return H.forEach(function(t){if(!C.hasNode(t))throw new Error("Graph does not have node: "+t);M=g4(t,V==="post",r,e,L,M)}),M}function g4(C,H,V,L,M,e){if(V.has(C))return e;let r=[],t=i=>{V.add(i),H||(e=M(e,i)),r.push({node:i,neighbors:L(i),next:0})};for(t(C);r.length>0;){let i=r[r.length-1];if(i.next<i.neighbors.length){let o=i.neighbors[i.next++];V.has(o)||t(o)}else r.pop(),H&&(e=M(e,i.node))}return e}function w0(C,H,V){return h4(C,H,V,function(L,M){return L.push(M),L},[])}function f4(C,H){return w0(C,H,"post")}function O4(C,H){return w0(C,H,"pre")}function w4(C,H){var V;let L=new v5({directed:!1}),M=new Map,e=new h0,r;function t(a){let A=a.v===r?a.w:a.v,d=e.priority(A);if(d!==void 0){let p=H(a);p<d&&(M.set(A,r),e.decrease(A,p))}}if(C.nodeCount()===0)return L;C.nodes().forEach(function(a){e.add(a,Number.POSITIVE_INFINITY),L.setNode(a)});let i=C.nodes()[0];i!==void 0&&e.decrease(i,0);let o=!1;for(;e.size()>0;){if(r=e.removeMin(),M.has(r))L.setEdge(r,M.get(r));else{if(o)throw new Error("Input graph is not connected: "+C);o=!0}(V=C.nodeEdges(r))==null||V.forEach(t)}return L}function b4(C,H,V,L){return k4(C,H,V,L??(M=>{var e;return(e=C.outEdges(M))!=null?e:[]}))}function k4(C,H,V,L){if(V===void 0)return y2(C,H,V,L);let M=!1,e=C.nodes();for(let r=0;r<e.length;r++){let t=e[r];if(t===void 0)continue;let i=L(t);for(let o=0;o<i.length;o++){let a=i[o];a&&V(a)<0&&(M=!0)}if(M)return S0(C,H,V,L)}return y2(C,H,V,L)}function I1(C,H,V,L){let M=L;for(;C.hasNode(M);)M=x5(L);return V.dummy=H,C.setNode(M,V),M}function y4(C){let H=new e1().setGraph(C.graph());return C.nodes().forEach(V=>H.setNode(V,C.node(V))),C.edges().forEach(V=>{let L=H.edge(V.v,V.w)||{weight:0,minlen:1},M=C.edge(V);H.setEdge(V.v,V.w,{weight:L.weight+M.weight,minlen:Math.max(L.minlen,M.minlen)})}),H}function b0(C){let H=new e1({multigraph:C.isMultigraph()}).setGraph(C.graph());return C.nodes().forEach(V=>{C.children(V).length||H.setNode(V,C.node(V))}),C.edges().forEach(V=>{H.setEdge(V,C.edge(V))}),H}function L0(C,H){let V=C.x,L=C.y,M=H.x-V,e=H.y-L,r=C.width/2,t=C.height/2;if(!M&&!e)throw new Error("Not possible to find intersection inside of the rectangle");let i,o;return M===0||Math.abs(e)*r>Math.abs(M)*t?(e<0&&(t=-t),i=t*M/e,o=t):(M<0&&(r=-r),i=r,o=r*e/M),{x:V+i,y:L+o}}function T2(C){let H=r2(y0(C)+1).map(()=>[]);return C.nodes().forEach(V=>{let L=C.node(V),M=L.rank;M!==void 0&&(H[M]||(H[M]=[]),H[M][L.order]=V)}),H}function B4(C){let H=C.nodes().map(L=>{let M=C.node(L).rank;return M===void 0?Number.MAX_VALUE:M}),V=M1(Math.min,H);C.nodes().forEach(L=>{let M=C.node(L);Object.hasOwn(M,"rank")&&(M.rank-=V)})}function P4(C){let H=C.nodes().map(r=>C.node(r).rank).filter(r=>r!==void 0),V=M1(Math.min,H),L=[];C.nodes().forEach(r=>{let t=C.node(r).rank-V;L[t]||(L[t]=[]),L[t].push(r)});let M=0,e=C.graph().nodeRankFactor;Array.from(L).forEach((r,t)=>{r===void 0&&t%e!==0?--M:r!==void 0&&M&&r.forEach(i=>C.node(i).rank+=M)})}function M0(C,H,V,L){let M={width:0,height:0};return arguments.length>=4&&(M.rank=V,M.order=L),I1(C,"border",M,H)}function T4(C,H=k0){let V=[];for(let L=0;L<C.length;L+=H){let M=C.slice(L,L+H);V.push(M)}return V}function M1(C,H){if(H.length>k0){let V=T4(H);return C(...V.map(L=>C(...L)))}else return C(...H)}function y0(C){let H=C.nodes().map(V=>{let L=C.node(V).rank;return L===void 0?Number.MIN_VALUE:L});return M1(Math.max,H)}function E4(C,H){let V={lhs:[],rhs:[]};return C.forEach(L=>{H(L)?V.lhs.push(L):V.rhs.push(L)}),V}function F4(C,H){return H()}function x5(C){let H=++R4;return C+(""+H)}function r2(C,H,V=1){H==null&&(H=C,C=0);let L=e=>e<H;V<0&&(L=e=>H<e);let M=[];for(let e=C;L(e);e+=V)M.push(e);return M}function P2(C,H){let V={};for(let L of H)C[L]!==void 0&&(V[L]=C[L]);return V}function E2(C,H){let V;return typeof H=="string"?V=L=>L[H]:V=H,Object.entries(C).reduce((L,[M,e])=>(L[M]=V(e,M),L),Object.create(null))}function B0(C,H,V){var L,M,e,r,t,i;if(!(C&&H&&V&&H.dummy==="edge"&&V.dummy==="edge"&&H.edgeObj&&V.edgeObj&&Object.hasOwn(C,H.edgeObj.v)&&C[H.edgeObj.v]&&Object.hasOwn(C,V.edgeObj.v)&&C[V.edgeObj.v]&&Object.hasOwn(C,H.edgeObj.w)&&C[H.edgeObj.w]&&Object.hasOwn(C,V.edgeObj.w)&&C[V.edgeObj.w]))return 0;let o=!0;H.edgeObj.w===V.edgeObj.w&&(o=!1);let a=o?((M=(L=C[H.edgeObj.v])==null?void 0:L.rank)!=null?M:NaN)+1:((r=(e=C[H.edgeObj.w])==null?void 0:e.rank)!=null?r:NaN)-1,A=Object.entries(C).find(m=>{var x,S;return((x=m[1].edgeObj)==null?void 0:x.v)===H.edgeObj.v&&((S=m[1].edgeObj)==null?void 0:S.w)===H.edgeObj.w&&m[1].rank===a}),d=Object.entries(C).find(m=>{var x,S;return((x=m[1].edgeObj)==null?void 0:x.v)===V.edgeObj.v&&((S=m[1].edgeObj)==null?void 0:S.w)===V.edgeObj.w&&m[1].rank===a});if(!A||!d)return 0;let p=(t=A[1].order)!=null?t:NaN,l=(i=d[1].order)!=null?i:NaN;return isNaN(p-l)?0:p-l}function e0(C){C._prev._next=C._next,C._next._prev=C._prev,delete C._next,delete C._prev}function D4(C,H){if(C!=="_next"&&C!=="_prev")return H}function I4(C,H){if(C.nodeCount()<=1)return[];let V=G4(C,H||N4);return W4(V.graph,V.buckets,V.zeroIdx).flatMap(L=>C.outEdges(L.v,L.w)||[])}function W4(C,H,V){var L;let M=[],e=H[H.length-1],r=H[0],t;for(;C.nodeCount();){for(;t=r.dequeue();)a5(C,H,V,t);for(;t=e.dequeue();)a5(C,H,V,t);if(C.nodeCount()){for(let i=H.length-2;i>0;--i)if(t=(L=H[i])==null?void 0:L.dequeue(),t){M=M.concat(a5(C,H,V,t,!0)||[]);break}}}return M}function a5(C,H,V,L,M){let e=[],r=M?e:void 0;return(C.inEdges(L.v)||[]).forEach(t=>{let i=C.edge(t),o=C.node(t.v);M&&e.push({v:t.v,w:t.w}),o.out-=i,m5(H,V,o)}),(C.outEdges(L.v)||[]).forEach(t=>{let i=C.edge(t),o=t.w,a=C.node(o);a.in-=i,m5(H,V,a)}),C.removeNode(L.v),r}function G4(C,H){let V=new e1,L=0,M=0;C.nodes().forEach(t=>{V.setNode(t,{v:t,in:0,out:0})}),C.edges().forEach(t=>{let i=V.edge(t.v,t.w)||0,o=H(t),a=i+o;V.setEdge(t.v,t.w,a);let A=V.node(t.v),d=V.node(t.w);M=Math.max(M,A.out+=o),L=Math.max(L,d.in+=o)});let e=U4(M+L+3).map(()=>new _4),r=L+1;return V.nodes().forEach(t=>{m5(e,r,V.node(t))}),{graph:V,buckets:e,zeroIdx:r}}function m5(C,H,V){var L,M,e;V.out?V.in?(e=C[V.out-V.in+H])==null||e.enqueue(V):(M=C[C.length-1])==null||M.enqueue(V):(L=C[0])==null||L.enqueue(V)}function U4(C){let H=[];for(let V=0;V<C;V++)H.push(V);return H}function z4(C,H){(C.graph().acyclicer==="greedy"?I4(C,V(C)):Q4(C,H??null)).forEach(L=>{let M=C.edge(L);C.removeEdge(L),M.forwardName=L.name,M.reversed=!0,C.setEdge(L.w,L.v,M,x5("rev"))});function V(L){return M=>L.edge(M).weight}}function Q4(C,H){let V=[],L=new Set,M=new Set;function e(i){M.has(i)||(M.add(i),L.add(i),C.outEdges(i).forEach(o=>{L.has(o.w)?V.push(o):e(o.w)}),L.delete(i))}function r(i){var o;M.has(i)||(M.add(i),L.add(i),(o=C.outEdges(i))==null||o.forEach(a=>{var A,d;L.has(a.w)||((A=H.node(i))==null?void 0:A.rank)>((d=H.node(a.w))==null?void 0:d.rank)&&q4(C,a.w,a)?V.push(a):r(a.w)}),L.delete(i))}let t=e;return H&&typeof H.node=="function"&&(t=r),C.sources().forEach(t),C.nodes().forEach(t),V}function j4(C){C.edges().forEach(H=>{let V=C.edge(H);if(V.reversed){C.removeEdge(H);let L=V.forwardName;delete V.reversed,delete V.forwardName,C.setEdge(H.w,H.v,V,L)}})}function q4(C,H,V){let L=new Set;function M(e){var r;if(C.sources().includes(e))return!0;L.add(e);for(let t of(r=C.inEdges(e))!=null?r:[])if(!(t.v===V.v&&t.w===V.w)&&!L.has(t.v)&&M(t.v))return!0;return!1}return M(H)}function K4(C){C.graph().dummyChains=[],C.edges().forEach(H=>Y4(C,H))}function Y4(C,H){let V=H.v,L=C.node(V).rank,M=H.w,e=C.node(M).rank,r=H.name,t=C.edge(H),i=t.labelRank;if(e===L+1)return;C.removeEdge(H);let o,a,A;for(A=0,++L;L<e;++A,++L)t.points=[],a={width:0,height:0,edgeLabel:t,edgeObj:H,rank:L},o=I1(C,"edge",a,"_d"),L===i&&(a.width=t.width,a.height=t.height,a.dummy="edge-label",a.labelpos=t.labelpos),C.setEdge(V,o,{weight:t.weight},r),A===0&&C.graph().dummyChains.push(o),V=o;C.setEdge(V,M,{weight:t.weight},r)}function X4(C){C.graph().dummyChains.forEach(H=>{let V=C.node(H),L=V.edgeLabel,M;for(C.setEdge(V.edgeObj,L);V.dummy;)M=C.successors(H)[0],C.removeNode(H),L.points.push({x:V.x,y:V.y}),V.dummy==="edge-label"&&(L.x=V.x,L.y=V.y,L.width=V.width,L.height=V.height),H=M,V=C.node(H)})}function u5(C){let H=new Set;function V(L){let M=C.node(L);if(H.has(L))return M.rank;H.add(L);let e=C.outEdges(L),r=e?e.map(i=>i==null?Number.POSITIVE_INFINITY:V(i.w)-C.edge(i).minlen):[],t=M1(Math.min,r);return t===Number.POSITIVE_INFINITY&&(t=0),M.rank=t}C.sources().forEach(V)}function N1(C,H){return C.node(H.w).rank-C.node(H.v).rank-C.edge(H).minlen}function J4(C){let H=new e1({directed:!1}),V=C.nodes();if(V.length===0)throw new Error("Graph must have at least one node");let L=V[0],M=C.nodeCount();H.setNode(L,{});let e,r;for(;C9(H,C)<M&&(e=H9(H,C),!!e);)r=H.hasNode(e.v)?N1(C,e):-N1(C,e),V9(H,C,r);return H}function C9(C,H){function V(L){let M=H.nodeEdges(L);M&&M.forEach(e=>{let r=e.v,t=L===r?e.w:r;!C.hasNode(t)&&!N1(H,e)&&(C.setNode(t,{}),C.setEdge(L,t,{}),V(t))})}return C.nodes().forEach(V),C.nodeCount()}function H9(C,H){return H.edges().reduce((V,L)=>{let M=Number.POSITIVE_INFINITY;return C.hasNode(L.v)!==C.hasNode(L.w)&&(M=N1(H,L)),M<V[0]?[M,L]:V},[Number.POSITIVE_INFINITY,null])[1]}function V9(C,H,V){C.nodes().forEach(L=>H.node(L).rank+=V)}function w1(C){C=y4(C),u5(C);let H=P0(C);c5(H),Z5(H,C);let V,L;for(;V=F0(H);)L=R0(H,C,V),$0(H,C,V,L)}function Z5(C,H){let V=M9(C,C.nodes());V=V.slice(0,V.length-1),V.forEach(L=>r9(C,H,L))}function r9(C,H,V){let L=C.node(V).parent,M=C.edge(V,L);M.cutvalue=T0(C,H,V)}function T0(C,H,V){let L=C.node(V).parent,M=!0,e=H.edge(V,L),r;e||(M=!1,e=H.edge(L,V)),r=e.weight;let t=H.inEdges(V)||[],i=H.outEdges(V)||[],o=t.length,a=o+i.length;for(let A=0;A<a;A++){let d=A<o?t[A]:i[A-o],p=d.v===V;if(A>=o&&d.w===V)continue;let l=p?d.w:d.v;if(l!==L){let m=p===M,x=H.edge(d).weight;r+=m?x:-x;let S=C.edge(V,l);if(S){let v=S.cutvalue;r+=m?-v:v}}}return r}function c5(C,H){arguments.length<2&&(H=C.nodes()[0]),E0(C,new Set,1,H)}function E0(C,H,V,L,M){let e=V,r=C.node(L);H.add(L);let t=C.neighbors(L);return t&&t.forEach(i=>{H.has(i)||(V=E0(C,H,V,i,L))}),r.low=e,r.lim=V++,M?r.parent=M:delete r.parent,V}function F0(C){return C.edges().find(H=>C.edge(H).cutvalue<0)}function R0(C,H,V){let L=V.v,M=V.w;H.hasEdge(L,M)||(L=V.w,M=V.v);let e=C.node(L),r=C.node(M),t=e,i=!1;return e.lim>r.lim&&(t=r,i=!0),H.edges().filter(o=>i===r0(C,C.node(o.v),t)&&i!==r0(C,C.node(o.w),t)).reduce((o,a)=>N1(H,a)<N1(H,o)?a:o)}function $0(C,H,V,L){let M=V.v,e=V.w;C.removeEdge(M,e),C.setEdge(L.v,L.w,{}),c5(C),Z5(C,H),t9(C,H)}function t9(C,H){let V=C.nodes().find(M=>!C.node(M).parent);if(!V)return;let L=L9(C,[V]);L=L.slice(1),L.forEach(M=>{let e=C.node(M).parent,r=H.edge(M,e),t=!1;r||(r=H.edge(e,M),t=!0),H.node(M).rank=H.node(e).rank+(t?r.minlen:-r.minlen)})}function r0(C,H,V){return V.low<=H.lim&&H.lim<=V.lim}function o9(C){let H=C.graph().ranker;if(typeof H=="function")return H(C);switch(H){case"network-simplex":t0(C);break;case"tight-tree":A9(C);break;case"longest-path":a9(C);break;case"none":break;default:t0(C)}}function A9(C){u5(C),P0(C)}function t0(C){e9(C)}function n9(C){let H=m9(C),V=C.graph();Array.isArray(V.dummyChains)&&V.dummyChains.forEach(L=>{let M=C.node(L),e=M.edgeObj,r=p9(C,H,e.v,e.w),t=r.path,i=r.lca,o=0,a=t[o],A=!0;for(;L!==e.w;){if(M=C.node(L),A){for(;(a=t[o])!==i&&C.node(a).maxRank<M.rank;)o++;a===i&&(A=!1)}if(!A){for(;o<t.length-1&&C.node(t[o+1]).minRank<=M.rank;)o++;a=t[o]}a!==void 0&&C.setParent(L,a),L=C.successors(L)[0]}})}function p9(C,H,V,L){let M=[],e=[],r=Math.min(H.get(V).low,H.get(L).low),t=Math.max(H.get(V).lim,H.get(L).lim),i;i=V;do i=C.parent(i),M.push(i);while(i&&(H.get(i).low>r||t>H.get(i).lim));let o=i,a=L;for(;(a=C.parent(a))!==o;)e.push(a);return{path:M.concat(e.reverse()),lca:o}}function m9(C){let H=new Map,V=0;function L(M){let e=V;C.children(M).forEach(L),H.set(M,{low:e,lim:V++})}return C.children(F2).forEach(L),H}function l9(C){let H=I1(C,"root",{},"_root"),V=v9(C),L=Array.from(V.values()),M=M1(Math.max,L)-1,e=2*M+1;C.graph().nestingRoot=H,C.edges().forEach(t=>C.edge(t).minlen*=e);let r=s9(C)+1;C.children(F2).forEach(t=>{D0(C,H,e,r,M,V,t)}),C.graph().nodeRankFactor=e}function D0(C,H,V,L,M,e,r){var t;let i=C.children(r);if(!i.length){r!==H&&C.setEdge(H,r,{weight:0,minlen:V});return}let o=M0(C,"_bt"),a=M0(C,"_bb"),A=C.node(r);C.setParent(o,r),A.borderTop=o,C.setParent(a,r),A.borderBottom=a,i.forEach(d=>{var p;D0(C,H,V,L,M,e,d);let l=C.node(d),m=l.borderTop?l.borderTop:d,x=l.borderBottom?l.borderBottom:d,S=l.borderTop?L:2*L,v=m!==x?1:M-((p=e.get(r))!=null?p:0)+1;C.setEdge(o,m,{weight:S,minlen:v,nestingEdge:!0}),C.setEdge(x,a,{weight:S,minlen:v,nestingEdge:!0})}),C.parent(r)||C.setEdge(H,o,{weight:0,minlen:M+((t=e.get(r))!=null?t:0)})}function v9(C){let H=new Map;function V(L,M){let e=C.children(L);e&&e.length&&e.forEach(r=>V(r,M+1)),H.set(L,M)}return C.children(F2).forEach(L=>V(L,1)),H}function s9(C){return C.edges().reduce((H,V)=>H+C.edge(V).weight,0)}function x9(C){let H=C.graph();C.removeNode(H.nestingRoot),delete H.nestingRoot,C.edges().forEach(V=>{C.edge(V).nestingEdge&&C.removeEdge(V)})}function Z9(C){function H(V){let L=C.children(V),M=C.node(V);if(L.length&&L.forEach(H),M&&Object.hasOwn(M,"minRank")){M.borderLeft=[],M.borderRight=[];for(let e=M.minRank,r=M.maxRank+1;e<r;++e)i0(C,"borderLeft","_bl",V,M,e),i0(C,"borderRight","_br",V,M,e)}}C.children(F2).forEach(H)}function i0(C,H,V,L,M,e){let r={width:0,height:0,rank:e,borderType:H},t=M[H][e-1],i=I1(C,"border",r,V);M[H][e]=i,C.setParent(i,L),t&&C.setEdge(t,i,{weight:1})}function c9(C){var H;let V=(H=C.graph().rankdir)==null?void 0:H.toLowerCase();(V==="lr"||V==="rl")&&_0(C)}function S9(C){var H;let V=(H=C.graph().rankdir)==null?void 0:H.toLowerCase();(V==="bt"||V==="rl")&&h9(C),(V==="lr"||V==="rl")&&(g9(C),_0(C))}function _0(C){C.nodes().forEach(H=>o0(C.node(H))),C.edges().forEach(H=>o0(C.edge(H)))}function o0(C){let H=C.width;C.width=C.height,C.height=H}function h9(C){C.nodes().forEach(H=>A5(C.node(H))),C.edges().forEach(H=>{var V;let L=C.edge(H);(V=L.points)==null||V.forEach(A5),Object.hasOwn(L,"y")&&A5(L)})}function A5(C){C.y=-C.y}function g9(C){C.nodes().forEach(H=>d5(C.node(H))),C.edges().forEach(H=>{var V;let L=C.edge(H);(V=L.points)==null||V.forEach(d5),Object.hasOwn(L,"x")&&d5(L)})}function d5(C){let H=C.x;C.x=C.y,C.y=H}function f9(C,H=null){let V=new Set,L=C.nodes().filter(o=>!C.children(o).length),M=L.map(o=>C.node(o).rank),e=M1(Math.max,M),r=r2(e+1).map(()=>[]);function t(o){if(V.has(o))return;V.add(o);let a=C.node(o);r[a.rank].push(o);let A=C.successors(o);A&&[...A].sort((d,p)=>i(d,p)).forEach(t)}L.sort((o,a)=>C.node(o).rank-C.node(a).rank).forEach(t);function i(o,a){let A=C.node(o),d=C.node(a);return B0(H,A,d)}return r}function O9(C,H){let V=0;for(let L=1;L<H.length;++L)V+=w9(C,H[L-1],H[L]);return V}function w9(C,H,V){let L=new Map;V.forEach((o,a)=>L.set(o,a));let M=H.flatMap(o=>{let a=C.outEdges(o);return a?a.map(A=>({pos:L.get(A.w),weight:C.edge(A).weight})).sort((A,d)=>A.pos-d.pos):[]}),e=1;for(;e<V.length;)e<<=1;let r=2*e-1;e-=1;let t=new Array(r).fill(0),i=0;return M.forEach(o=>{let a=o.pos+e;t[a]+=o.weight;let A=0;for(;a>0;)a%2&&(A+=t[a+1]),a=a-1>>1,t[a]+=o.weight;i+=o.weight*A}),i}function b9(C,H=[]){return H.map(V=>{let L=C.inEdges(V);if(!L||!L.length)return{v:V};{let M=L.reduce((e,r)=>{let t=C.edge(r),i=C.node(r.v);return{sum:e.sum+t.weight*i.order,weight:e.weight+t.weight}},{sum:0,weight:0});return{v:V,barycenter:M.sum/M.weight,weight:M.weight}}})}function k9(C,H){let V=new Map;C.forEach((M,e)=>{let r={indegree:0,in:[],out:[],vs:[M.v],i:e};M.barycenter!==void 0&&(r.barycenter=M.barycenter,r.weight=M.weight),V.set(M.v,r)}),H.edges().forEach(M=>{let e=V.get(M.v),r=V.get(M.w);e!==void 0&&r!==void 0&&(r.indegree++,e.out.push(r))});let L=Array.from(V.values()).filter(M=>!M.indegree);return y9(L)}function y9(C){let H=[];function V(M){return e=>{e.merged||(e.barycenter===void 0||M.barycenter===void 0||e.barycenter>=M.barycenter)&&B9(M,e)}}function L(M){return e=>{e.in.push(M),--e.indegree===0&&C.push(e)}}for(;C.length;){let M=C.pop();H.push(M),M.in.reverse().forEach(V(M)),M.out.forEach(L(M))}return H.filter(M=>!M.merged).map(M=>P2(M,["vs","i","barycenter","weight"]))}function B9(C,H){let V=0,L=0;C.weight&&(V+=C.barycenter*C.weight,L+=C.weight),H.weight&&(V+=H.barycenter*H.weight,L+=H.weight),C.vs=H.vs.concat(C.vs),C.barycenter=V/L,C.weight=L,C.i=Math.min(H.i,C.i),H.merged=!0}function P9(C,H,V,L,M){let e=Object.create(null),r=null,t=null,i=M;typeof H=="boolean"?(i=H,e=Object.create(null)):H&&(e=H,r=V??null,t=L??null);let o=E4(C,S=>Object.hasOwn(S,"barycenter")),a=o.lhs,A=o.rhs.sort((S,v)=>v.i-S.i),d=[],p=0,l=0,m=0;a.sort(T9(t,r,!!i));for(let[S,v]of Object.entries(e)){let h=a.findIndex(Z=>Z.vs[0]===S);a.splice(h+1,0,v)}m=a0(d,A,m),a.forEach(S=>{m+=S.vs.length,d.push(S.vs),p+=S.barycenter*S.weight,l+=S.weight,m=a0(d,A,m)});let x={vs:d.flat(1)};return l&&(x.barycenter=p/l,x.weight=l),x}function a0(C,H,V){let L;for(;H.length&&(L=H[H.length-1]).i<=V;)H.pop(),C.push(L.vs),V++;return V}function T9(C,H,V){return(L,M)=>{if(L.barycenter<M.barycenter)return-1;if(L.barycenter>M.barycenter)return 1;if(C&&(typeof L.vs[0]=="string"||typeof M.vs[0]=="string")){let e=C.node(L.vs[0]),r=C.node(M.vs[0]),t=B0(H,e,r);if(t!==0)return t}return V?M.i-L.i:L.i-M.i}}function N0(C,H,V,L,M){var e,r,t,i,o,a,A,d,p,l,m;let x=null,S=M;typeof L=="boolean"?(S=L,x=null):L!==void 0&&(x=L);let v=C.children(H),h=C.node(H),Z=h?h.borderLeft:void 0,g=h?h.borderRight:void 0,T=new Map;Z&&(v=v.filter(w=>w!==Z&&w!==g));let I=b9(C,v);I.forEach(w=>{if(C.children(w.v).length){let $=N0(C,w.v,V,x,S);T.set(w.v,$),Object.hasOwn($,"barycenter")&&F9(w,$)}});let f=k9(I,V);E9(f,T);let F=Object.create(null);for(let w=0;w<f.length;w++)for(let $=w+1;$<f.length;$++)if(!(!f[w]||!f[$]||!((e=f[w])!=null&&e.barycenter)||!((r=f[$])!=null&&r.barycenter))&&((t=f[w])==null?void 0:t.barycenter)===f[$].barycenter){let W=(o=(i=f[w])==null?void 0:i.vs[0])!=null?o:"",b=(A=(a=f[$])==null?void 0:a.vs[0])!=null?A:"",O=C.node(W),_=C.node(b);if(O.dummy==="edge"&&_.dummy==="edge"&&((d=O.edgeObj)==null?void 0:d.v)===((p=_.edgeObj)==null?void 0:p.v)&&((l=O.edgeObj)==null?void 0:l.w)===((m=_.edgeObj)==null?void 0:m.w))if(O.edgeLabel.reversed){F[b]=f[w],f.splice(w,1),w--;break}else F[W]||(F[W]=f[$],f.splice($,1),$--)}let R=P9(f,F,x,C,S);if(Z&&g){R.vs=[Z,R.vs,g].flat(1);let w=C.predecessors(Z);if(w&&w.length){let $=C.node(w[0]),W=C.predecessors(g),b=C.node(W[0]);Object.hasOwn(R,"barycenter")||(R.barycenter=0,R.weight=0),R.barycenter=(R.barycenter*R.weight+$.order+b.order)/(R.weight+2),R.weight+=2}}return R}function E9(C,H){C.forEach(V=>{V.vs=V.vs.flatMap(L=>{let M=H.get(L);return M?M.vs:L})})}function F9(C,H){C.barycenter!==void 0?(C.barycenter=(C.barycenter*C.weight+H.barycenter*H.weight)/(C.weight+H.weight),C.weight+=H.weight):(C.barycenter=H.barycenter,C.weight=H.weight)}function R9(C,H,V,L){L||(L=C.nodes());let M=$9(C),e=new e1({compound:!0}).setGraph({root:M}).setDefaultNodeLabel(r=>C.node(r));return L.forEach(r=>{let t=C.node(r),i=C.parent(r);if(t.rank===H||t.minRank<=H&&H<=t.maxRank){e.setNode(r),e.setParent(r,i||M);let o=C[V](r);o&&o.forEach(a=>{let A=a.v===r?a.w:a.v,d=e.edge(A,r),p=d!==void 0?d.weight:0;e.setEdge(A,r,{weight:C.edge(a).weight+p})}),Object.hasOwn(t,"minRank")&&e.setNode(r,{borderLeft:t.borderLeft[H],borderRight:t.borderRight[H]})}}),e}function $9(C){let H;for(;C.hasNode(H=x5("_root")););return H}function D9(C,H,V){let L=new Map,M;V.forEach(e=>{let r=C.parent(e),t,i;for(;r;){if(t=C.parent(r),t?(i=L.get(t),L.set(t,r)):(i=M,M=r),i&&i!==r){H.setEdge(i,r);return}r=t}})}function I0(C,H={},V=null){if(typeof H.customOrder=="function"){H.customOrder(C,I0);return}let L=y0(C),M=A0(C,r2(1,L+1),"inEdges"),e=A0(C,r2(L,-1,-1),"outEdges"),r=f9(C,V);if(d0(C,r),H.disableOptimalOrderHeuristic)return;let t=Number.POSITIVE_INFINITY,i,o=H.constraints||[];for(let a=0,A=0;A<4;++a,++A){_9(a%2?M:e,a%4>=2,o,V),r=T2(C);let d=O9(C,r);d<t?(A=0,i=Object.assign({},r),t=d):d===t&&(i=structuredClone(r))}d0(C,i)}function A0(C,H,V){let L=new Map,M=(e,r)=>{L.has(e)||L.set(e,[]),L.get(e).push(r)};for(let e of C.nodes()){let r=C.node(e);if(typeof r.rank=="number"&&M(r.rank,e),typeof r.minRank=="number"&&typeof r.maxRank=="number")for(let t=r.minRank;t<=r.maxRank;t++)t!==r.rank&&M(t,e)}return H.map(function(e){return R9(C,e,V,L.get(e)||[])})}function _9(C,H,V,L){let M=new e1;C.forEach(function(e){V.forEach(i=>M.setEdge(i.left,i.right));let r=e.graph().root,t=N0(e,r,M,L,H);t.vs.forEach((i,o)=>e.node(i).order=o),D9(e,M,t.vs)})}function d0(C,H){Object.values(H).forEach(V=>V.forEach((L,M)=>C.node(L).order=M))}function N9(C,H){let V=Object.create(null);function L(M,e){let r=0,t=0,i=M.length,o=e[e.length-1];return e.forEach((a,A)=>{let d=W9(C,a),p=d?C.node(d).order:i;(d||a===o)&&(e.slice(t,A+1).forEach(l=>{let m=C.predecessors(l);m&&m.forEach(x=>{let S=C.node(x),v=S.order;(v<r||p<v)&&!(S.dummy&&C.node(l).dummy)&&W0(V,x,l)})}),t=A+1,r=p)}),e}return H.length&&H.reduce(L),V}function I9(C,H){let V=Object.create(null);function L(r){var t;return((t=C.node(r))==null?void 0:t.dummy)==="border"}if(!C.nodes().some(L))return V;function M(r,t,i,o,a){r2(t,i).forEach(A=>{let d=r[A];if(d!==void 0&&C.node(d).dummy){let p=C.predecessors(d);p&&p.forEach(l=>{if(l===void 0)return;let m=C.node(l);m.dummy&&(m.order<o||m.order>a)&&W0(V,l,d)})}})}function e(r,t){let i=-1,o=-1,a=0;return t.forEach((A,d)=>{if(L(A)){let p=C.predecessors(A);if(p&&p.length){let l=p[0];if(l===void 0)return;o=C.node(l).order,M(t,a,d,i,o),a=d,i=o}}M(t,a,t.length,o,r.length)}),t}return H.length&&H.reduce(e),V}function W9(C,H){if(C.node(H).dummy){let V=C.predecessors(H);if(V)return V.find(L=>C.node(L).dummy)}}function W0(C,H,V){if(H>V){let M=H;H=V,V=M}let L=Object.hasOwn(C,H)?C[H]:void 0;L||(L=Object.create(null),Object.defineProperty(C,H,{value:L,writable:!0,enumerable:!0,configurable:!0})),L[V]=!0}function G9(C,H,V){if(H>V){let M=H;H=V,V=M}let L=Object.hasOwn(C,H)?C[H]:void 0;return L!==void 0&&Object.hasOwn(L,V)}function U9(C,H,V,L,M){let e=Object.create(null),r=Object.create(null),t=new Map;return H.forEach(i=>{i.forEach((o,a)=>{e[o]=o,r[o]=o,t.set(o,a)})}),H.forEach(i=>{let o=-1,a=-1,A=!1,d=i,p=i.findIndex(l=>M?.includes(l)||n0(l,C,M));p>0&&(d=[i[p],...i.slice(0,p),...i.slice(p+1)],A=!0),d.forEach(l=>{let m=L(l);if(m&&m.length){M!=null&&M.includes(l)&&(m=m.filter(v=>n0(v,C,M)));let x=m.sort((v,h)=>{let Z=t.get(v),g=t.get(h);return(Z!==void 0?Z:0)-(g!==void 0?g:0)}),S=(x.length-1)/2;for(let v=Math.floor(S),h=Math.ceil(S);v<=h;++v){let Z=x[v];if(Z===void 0)continue;let g=t.get(Z);if(g!==void 0&&r[l]===l&&o<g&&g!==a&&!G9(V,l,Z)){let T=e[Z];T!==void 0&&(r[Z]=l,r[l]=e[l]=T,o=g,A&&(o=-1,a=g,A=!1))}}}})}),{root:e,align:r}}function z9(C,H,V,L,M=!1){let e=Object.create(null),r=Q9(C,H,V,M),t=M?"borderLeft":"borderRight";function i(p,l){let m=r.nodes().slice(),x=new Set,S=m.pop();for(;S;){if(x.has(S))p(S);else{x.add(S),m.push(S);for(let v of l(S))m.push(v)}S=m.pop()}}function o(p){let l=r.inEdges(p);l?e[p]=l.reduce((m,x)=>{var S;let v=(S=e[x.v])!=null?S:0,h=r.edge(x);return Math.max(m,v+(h!==void 0?h:0))},0):e[p]=0}function a(p){let l=r.outEdges(p),m=Number.POSITIVE_INFINITY;l&&(m=l.reduce((S,v)=>{let h=e[v.w],Z=r.edge(v);return Math.min(S,(h!==void 0?h:0)-(Z!==void 0?Z:0))},Number.POSITIVE_INFINITY));let x=C.node(p);m!==Number.POSITIVE_INFINITY&&x.borderType!==t&&(e[p]=Math.max(e[p]!==void 0?e[p]:0,m))}function A(p){return r.predecessors(p)||[]}function d(p){return r.successors(p)||[]}return i(o,A),i(a,d),Object.keys(L).forEach(p=>{var l;let m=Object.hasOwn(V,p)?V[p]:void 0;m!==void 0&&(e[p]=(l=e[m])!=null?l:0)}),e}function Q9(C,H,V,L){let M=new e1,e=C.graph(),r=X9(e.nodesep,e.edgesep,L);return H.forEach(t=>{let i;t.forEach(o=>{let a=Object.hasOwn(V,o)?V[o]:void 0;if(a!==void 0){if(M.setNode(a),i!==void 0){let A=Object.hasOwn(V,i)?V[i]:void 0;if(A!==void 0){let d=M.edge(A,a);M.setEdge(A,a,Math.max(r(C,o,i),d||0))}}i=o}})}),M}function j9(C,H){return Object.values(H).reduce((V,L)=>{let M=Number.NEGATIVE_INFINITY,e=Number.POSITIVE_INFINITY;Object.entries(L).forEach(([t,i])=>{let o=J9(C,t)/2;M=Math.max(i+o,M),e=Math.min(i-o,e)});let r=M-e;return r<V[0]&&(V=[r,L]),V},[Number.POSITIVE_INFINITY,null])[1]}function q9(C,H){let V=Object.values(H),L=M1(Math.min,V),M=M1(Math.max,V);["u","d"].forEach(e=>{["l","r"].forEach(r=>{let t=e+r,i=C[t];if(!i||i===H)return;let o=Object.values(i),a=L-M1(Math.min,o);r!=="l"&&(a=M-M1(Math.max,o)),a&&(C[t]=E2(i,A=>A+a))})})}function K9(C,H=void 0){let V=C.ul;return V?E2(V,(L,M)=>{var e,r;if(H){let i=H.toLowerCase(),o=C[i];if(o&&Object.hasOwn(o,M)&&o[M]!==void 0)return o[M]}let t=Object.values(C).map(i=>{let o=Object.hasOwn(i,M)?i[M]:void 0;return o!==void 0?o:0}).sort((i,o)=>i-o);return(((e=t[1])!=null?e:0)+((r=t[2])!=null?r:0))/2}):Object.create(null)}function Y9(C,H){let V=T2(C),L=Object.assign(N9(C,V),I9(C,V)),M={},e;["u","d"].forEach(t=>{e=t==="u"?V:Object.values(V).reverse(),["l","r"].forEach(i=>{i==="r"&&(e=e.map(A=>Object.values(A).reverse()));let o=U9(C,e,L,A=>(t==="u"?C.predecessors(A):C.successors(A))||[],H),a=z9(C,e,o.root,o.align,i==="r");i==="r"&&(a=E2(a,A=>-A)),M[t+i]=a})});let r=j9(C,M);return q9(M,r),K9(M,C.graph().align)}function X9(C,H,V){return(L,M,e)=>{let r=L.node(M),t=L.node(e),i=0,o;if(i+=r.width/2,Object.hasOwn(r,"labelpos"))switch(r.labelpos.toLowerCase()){case"l":o=-r.width/2;break;case"r":o=r.width/2;break}if(o&&(i+=V?o:-o),o=void 0,i+=(r.dummy?H:C)/2,i+=(t.dummy?H:C)/2,i+=t.width/2,Object.hasOwn(t,"labelpos"))switch(t.labelpos.toLowerCase()){case"l":o=t.width/2;break;case"r":o=-t.width/2;break}return o&&(i+=V?o:-o),i}}function J9(C,H){return C.node(H).width}function n0(C,H,V){var L;if(!V)return!1;let M=(L=H.node(C))==null?void 0:L.edgeObj;if(!M||H.node(C).edgeLabel.reversed)return!1;let e=V.indexOf(M?.v),r=V.indexOf(M?.w);return e!==-1&&r!==-1&&e===(r+1)%V.length||e===(r-1)%V.length}function C6(C,H){C=b0(C),H6(C),Object.entries(Y9(C,H)).forEach(([V,L])=>C.node(V).x=L)}function H6(C){let H=T2(C),V=C.graph(),L=V.ranksep,M=V.rankalign,e=0;H.forEach(r=>{let t=r.reduce((i,o)=>{var a;let A=(a=C.node(o).height)!=null?a:0;return i>A?i:A},0);r.forEach(i=>{let o=C.node(i);M==="top"?o.y=e+o.height/2:M==="bottom"?o.y=e+t-o.height/2:o.y=e+t/2}),e+=t+L})}function G0(C,H={}){return U0(C,F4,H),C}function m0(C,H,V){let L=H;for(;L!==void 0;){let M=C.parent(L);if(M===V)return L;L=M}}function U0(C,H,V){var L;let M=C.nodes().filter(v=>C.children(v).length),e=new Map;M.forEach(v=>{let h=C.node(v);if(h&&h.rankdir){let Z=new e1({multigraph:!0,compound:!0});Z.setGraph({rankdir:h.rankdir});let g=C.children(v);g.forEach(b=>{let O={...C.node(b)};Z.setNode(b,O);let _=C.parent(b);_&&_!==v&&g.includes(_)&&Z.setParent(b,_)});let T=new Set;C.edges().forEach(b=>{let O=m0(C,b.v,v),_=m0(C,b.w,v);if(O===b.v&&_===b.w)Z.setEdge(b,{...C.edge(b)});else if(O&&_&&O!==_){let b5=`${O}\0${_}`;T.has(b5)||(T.add(b5),Z.setEdge(O,_,{...C.edge(b)}))}}),U0(Z,H,V);let I=u0(Z);v0(I,H,V,null),s0(Z,I);let f=1/0,F=1/0,R=-1/0,w=-1/0;Z.nodes().forEach(b=>{if(b===v)return;let O=Z.node(b);O&&typeof O.x=="number"&&typeof O.y=="number"&&typeof O.width=="number"&&typeof O.height=="number"&&(f=Math.min(f,O.x-O.width/2),R=Math.max(R,O.x+O.width/2),F=Math.min(F,O.y-O.height/2),w=Math.max(w,O.y+O.height/2))}),(!isFinite(f)||!isFinite(F)||!isFinite(R)||!isFinite(w))&&(f=F=0,R=w=0);let $=R-f,W=w-F;e.set(v,{minX:f,minY:F,maxX:R,maxY:w,width:$,height:W,offsetX:f,offsetY:F}),h._dagreClusterSubgraph=Z}});let r=[],t=v=>{let h=[],Z=(C.children(v)||[]).filter(g=>g!==v);for(;Z.length>0;){let g=Z.shift();h.push(g),(C.children(g)||[]).filter(T=>T!==g).forEach(T=>Z.push(T))}return h},i=new Map;M.forEach(v=>{let h=C.node(v);h&&h.rankdir&&e.has(v)&&i.set(v,(C.children(v)||[]).filter(Z=>Z!==v))});let o=new Set([...i.values()].flat()),a=new Map;i.forEach((v,h)=>{o.has(h)||a.set(h,t(h))});let A=new Set([...a.values()].flat()),d=v=>{for(let[h,Z]of a)if(Z.includes(v))return h;return v},p=[];C.edges().forEach(v=>{(A.has(v.v)||A.has(v.w))&&p.push({edge:v,label:C.edge(v)})});let l=new Map;A.forEach(v=>{let h=C.parent(v);l.set(v,typeof h=="string"?h:void 0)}),a.forEach((v,h)=>{let Z=C.node(h),g=[];v.forEach(f=>{let F=C.node(f);F&&(g.push({id:f,node:F,parent:l.get(f)}),C.removeNode(f))});let T=p.filter(({edge:f})=>v.includes(f.v)||v.includes(f.w)),I=e.get(h);Z&&(r.push({clusterId:h,subgraph:Z._dagreClusterSubgraph,bounds:I,children:v,removedNodes:g,removedEdges:T}),Z.width=I.width,Z.height=I.height)});let m=new Set;p.forEach(({edge:v,label:h})=>{let Z=d(v.v),g=d(v.w);if(Z!==g&&C.hasNode(Z)&&C.hasNode(g)){let T=`${Z}\0${g}`;!m.has(T)&&!C.hasEdge(Z,g)&&(m.add(T),C.setEdge(Z,g,{...h,width:0,height:0}))}});let x=u0(C),S=v0(x,H,V,(L=p0.get(C))!=null?L:null);p0.set(C,S),s0(C,x),m.forEach(v=>{let h=v.indexOf("\0"),Z=v.slice(0,h),g=v.slice(h+1);C.hasEdge(Z,g)&&C.removeEdge(Z,g)}),r.forEach(({clusterId:v,subgraph:h,bounds:Z,removedNodes:g,removedEdges:T})=>{var I,f;let F=C.node(v),R=(I=F?.x)!=null?I:0,w=(f=F?.y)!=null?f:0,$=(Z.minX+Z.maxX)/2,W=(Z.minY+Z.maxY)/2;g.forEach(({id:b,node:O,parent:_})=>{C.setNode(b,O),_!==void 0&&C.setParent(b,_)}),T.forEach(({edge:b,label:O})=>{C.setEdge(b,O)}),h.nodes().forEach(b=>{if(b===v)return;let O=h.node(b),_=C.node(b);_&&O&&typeof O.x=="number"&&typeof O.y=="number"&&(_.x=R+(O.x-$),_.y=w+(O.y-W))}),l0(C,h,R-$,w-W),delete F._dagreClusterSubgraph}),M.forEach(v=>{var h,Z;let g=C.node(v),T=e.get(v);if(g&&g.rankdir&&g._dagreClusterSubgraph&&T){let I=g._dagreClusterSubgraph,f=(h=g.x)!=null?h:0,F=(Z=g.y)!=null?Z:0,R=(T.minX+T.maxX)/2,w=(T.minY+T.maxY)/2;I.nodes().forEach($=>{if($===v)return;let W=I.node($),b=C.node($);if(b&&W&&typeof W.x=="number"&&typeof W.y=="number"){let O=W.x-R,_=W.y-w;b.x=f+O,b.y=F+_}}),l0(C,I,f-R,F-w),delete g._dagreClusterSubgraph}})}function l0(C,H,V,L){H.edges().forEach(M=>{if(!C.hasEdge(M))return;let e=H.edge(M),r=C.edge(M);r.points=e.points.map(t=>({x:t.x+V,y:t.y+L})),Object.hasOwn(e,"x")&&(r.x=e.x+V,r.y=e.y+L)})}function v0(C,H,V,L=null){var M,e;let r=V?.useDynamic!==!1,t=r&&(M=L?.graph)!=null?M:null,i=r&&(e=L?.rawNodes)!=null?e:null;H("    makeSpaceForEdgeLabels",()=>o6(C)),H("    removeSelfEdges",()=>s6(C)),H("    acyclic",()=>z4(C,t)),H("    nestingGraph.run",()=>l9(C)),H("    rank",()=>i9(b0(C))),H("    injectEdgeLabelProxies",()=>a6(C)),H("    removeEmptyRanks",()=>P4(C)),H("    nestingGraph.cleanup",()=>x9(C)),H("    normalizeRanks",()=>B4(C)),H("    assignRankMinMax",()=>A6(C)),H("    removeEdgeLabelProxies",()=>d6(C)),H("    normalize.run",()=>K4(C)),H("    parentDummyChains",()=>d9(C)),H("    addBorderSegments",()=>u9(C)),H("    order",()=>I0(C,V,i)),H("    insertSelfEdges",()=>x6(C)),H("    adjustCoordinateSystem",()=>c9(C)),H("    position",()=>C6(C,V.corePath)),H("    positionSelfEdges",()=>u6(C));let o=Object.assign(Object.create(null),JSON.parse(JSON.stringify(C._nodes)));return H("    removeBorderNodes",()=>v6(C)),H("    normalize.undo",()=>X4(C)),H("    fixupEdgeLabelCoords",()=>m6(C)),H("    undoCoordinateSystem",()=>S9(C)),H("    translateGraph",()=>n6(C)),H("    assignNodeIntersects",()=>p6(C)),H("    reversePoints",()=>l6(C)),H("    acyclic.undo",()=>j4(C)),{graph:C,rawNodes:o}}function s0(C,H){C.nodes().forEach(V=>{let L=C.node(V),M=H.node(V);L&&(L.x=M.x,L.y=M.y,L.order=M.order,L.rank=M.rank,H.children(V).length&&(L.width=M.width,L.height=M.height))}),C.edges().forEach(V=>{let L=C.edge(V),M=H.edge(V);L.points=M.points,Object.hasOwn(M,"x")&&(L.x=M.x,L.y=M.y)}),C.graph().width=H.graph().width,C.graph().height=H.graph().height}function u0(C){let H=new e1({multigraph:!0,compound:!0}),V=p5(C.graph());return H.setGraph(Object.assign({},L6,n5(V,V6),P2(V,M6))),C.nodes().forEach(L=>{let M=p5(C.node(L)),e=n5(M,e6);Object.keys(x0).forEach(t=>{e[t]===void 0&&(e[t]=x0[t])}),H.setNode(L,e);let r=C.parent(L);r!==void 0&&H.setParent(L,r)}),C.edges().forEach(L=>{let M=p5(C.edge(L));H.setEdge(L,Object.assign({},t6,n5(M,r6),P2(M,i6)))}),H}function o6(C){let H=C.graph();H.ranksep/=2,C.edges().forEach(V=>{var L;let M=C.edge(V);M.minlen*=2,((L=M.labelpos)!=null?L:"r").toLowerCase()!=="c"&&(H.rankdir==="TB"||H.rankdir==="BT"?M.width+=M.labeloffset:M.height+=M.labeloffset)})}function a6(C){C.edges().forEach(H=>{let V=C.edge(H);if(V.width&&V.height){let L=C.node(H.v),M={rank:(C.node(H.w).rank-L.rank)/2+L.rank,e:H};I1(C,"edge-proxy",M,"_ep")}})}function A6(C){let H=0;C.nodes().forEach(V=>{let L=C.node(V);L.borderTop&&(L.minRank=C.node(L.borderTop).rank,L.maxRank=C.node(L.borderBottom).rank,H=Math.max(H,L.maxRank))}),C.graph().maxRank=H}function d6(C){C.nodes().forEach(H=>{let V=C.node(H);if(V.dummy==="edge-proxy"){let L=V;C.edge(L.e).labelRank=V.rank,C.removeNode(H)}})}function n6(C){let H=Number.POSITIVE_INFINITY,V=0,L=Number.POSITIVE_INFINITY,M=0,e=C.graph(),r=e.marginx||0,t=e.marginy||0;function i(o){let a=o.x,A=o.y,d=o.width,p=o.height;H=Math.min(H,a-d/2),V=Math.max(V,a+d/2),L=Math.min(L,A-p/2),M=Math.max(M,A+p/2)}C.nodes().forEach(o=>i(C.node(o))),C.edges().forEach(o=>{let a=C.edge(o);Object.hasOwn(a,"x")&&i(a)}),H-=r,L-=t,C.nodes().forEach(o=>{let a=C.node(o);a.x-=H,a.y-=L}),C.edges().forEach(o=>{let a=C.edge(o);a.points.forEach(A=>{A.x-=H,A.y-=L}),Object.hasOwn(a,"x")&&(a.x-=H),Object.hasOwn(a,"y")&&(a.y-=L)}),e.width=V-H+r,e.height=M-L+t}function p6(C){C.edges().forEach(H=>{if(H.v===H.w)return;let V=C.edge(H),L=C.node(H.v),M=C.node(H.w),e,r;V.points?(e=V.points[0],r=V.points[V.points.length-1]):(V.points=[],e=M,r=L),V.points.unshift(L0(L,e)),V.points.push(L0(M,r))})}function m6(C){C.edges().forEach(H=>{let V=C.edge(H);if(Object.hasOwn(V,"x"))switch((V.labelpos==="l"||V.labelpos==="r")&&(V.width-=V.labeloffset),V.labelpos){case"l":V.x-=V.width/2+V.labeloffset;break;case"r":V.x+=V.width/2+V.labeloffset;break}})}function l6(C){C.edges().forEach(H=>{let V=C.edge(H);V.reversed&&V.points.reverse()})}function v6(C){C.nodes().forEach(H=>{if(C.children(H).length){let V=C.node(H),L=C.node(V.borderTop),M=C.node(V.borderBottom),e=C.node(V.borderLeft[V.borderLeft.length-1]),r=C.node(V.borderRight[V.borderRight.length-1]);V.width=Math.abs(r.x-e.x),V.height=Math.abs(M.y-L.y),V.x=e.x+V.width/2,V.y=L.y+V.height/2}}),C.nodes().forEach(H=>{C.node(H).dummy==="border"&&C.removeNode(H)})}function s6(C){C.edges().forEach(H=>{if(H.v===H.w){let V=C.node(H.v);V.selfEdges||(V.selfEdges=[]),V.selfEdges.push({e:H,label:C.edge(H)}),C.removeEdge(H)}})}function x6(C){T2(C).forEach(H=>{let V=0;H.forEach((L,M)=>{let e=C.node(L);typeof e.rank!="number"&&(e.rank=0),e.order=M+V,(e.selfEdges||[]).forEach(r=>{I1(C,"selfedge",{width:r.label.width,height:r.label.height,rank:e.rank,order:M+ ++V,e:r.e,edgeLabel:r.label},"_se"),(!Array.isArray(r.label.points)||r.label.points.length!==7)&&(r.label.points=[{x:0,y:-10},{x:0,y:-10},{x:0,y:0},{x:0,y:10},{x:0,y:10},{x:0,y:0},{x:0,y:0}])}),delete e.selfEdges})})}function u6(C){C.nodes().forEach(H=>{let V=C.node(H),L=M=>typeof M=="number"&&isFinite(M);if(V.dummy==="selfedge"){let M=V,e=C.node(M.e.v),r=L(e?.x)?e.x:0,t=L(e?.y)?e.y:0,i=L(e?.width)?e.width:0,o=L(e?.height)?e.height:0,a=L(V.x)?V.x:r,A=L(V.y)?V.y:t,d=i/2,p=o/2;M.edgeLabel.points=[{x:a+d,y:A-p},{x:a+d,y:A-p},{x:a,y:A},{x:a-d,y:A+p},{x:a-d,y:A+p},{x:a,y:A},{x:a,y:A}],M.edgeLabel.x=a,M.edgeLabel.y=A,C.setEdge(M.e,M.edgeLabel),C.removeNode(H)}else V&&Array.isArray(V.selfEdges)&&V.selfEdges.forEach(M=>{if(!Array.isArray(M.label.points)||M.label.points.length!==7){let e=L(V.x)?V.x:0,r=L(V.y)?V.y:0,t=L(V.width)?V.width:0,i=L(V.height)?V.height:0,o=t/2,a=i/2;M.label.points=[{x:e+o,y:r-a},{x:e+o,y:r-a},{x:e,y:r},{x:e-o,y:r+a},{x:e-o,y:r+a},{x:e,y:r},{x:e,y:r}]}})})}function n5(C,H){return E2(P2(C,H),Number)}function p5(C){let H=Object.create(null);return C&&Object.entries(C).forEach(([V,L])=>{typeof V=="string"&&(V=V.toLowerCase()),H[V]=L}),H}var Z0,H4,V4,L4,l5,M4,c0,v5,r4,s5,A4,h0,p4,x4,B2,e1,k0,R4,F2,$4,_4,N4,P0,L9,M9,e9,i9,a9,d9,u9,p0,V6,L6,M6,e6,x0,r6,t6,i6,z0=u(()=>{Z0=Object.defineProperty,H4=(C,H,V)=>H in C?Z0(C,H,{enumerable:!0,configurable:!0,writable:!0,value:V}):C[H]=V,V4=(C,H)=>{for(var V in H)Z0(C,V,{get:H[V],enumerable:!0})},L4=(C,H,V)=>H4(C,typeof H!="symbol"?H+"":H,V),l5={};V4(l5,{Graph:()=>e1,alg:()=>s5});M4=Object.defineProperty,c0=(C,H)=>{for(var V in H)M4(C,V,{get:H[V],enumerable:!0})},v5=class{constructor(C){this._isDirected=!0,this._isMultigraph=!1,this._isCompound=!1,this._nodes=Object.create(null),this._in=Object.create(null),this._preds=Object.create(null),this._out=Object.create(null),this._sucs=Object.create(null),this._edgeObjs=Object.create(null),this._edgeLabels=Object.create(null),this._nodeCount=0,this._edgeCount=0,this._defaultNodeLabelFn=()=>{},this._defaultEdgeLabelFn=()=>{},C&&(this._isDirected="directed"in C?C.directed:!0,this._isMultigraph="multigraph"in C?C.multigraph:!1,this._isCompound="compound"in C?C.compound:!1),this._isCompound&&(this._parent=Object.create(null),this._children=Object.create(null),this._children["\0"]=Object.create(null))}isDirected(){return this._isDirected}isMultigraph(){return this._isMultigraph}isCompound(){return this._isCompound}setGraph(C){return this._label=C,this}graph(){return this._label}setDefaultNodeLabel(C){return typeof C!="function"?this._defaultNodeLabelFn=()=>C:this._defaultNodeLabelFn=C,this}nodeCount(){return this._nodeCount}nodes(){return Object.keys(this._nodes)}sources(){return this.nodes().filter(C=>this.inEdges(C).length===0)}sinks(){return this.nodes().filter(C=>this.outEdges(C).length===0)}setNodes(C,H){let V=arguments.length>1;return C.forEach(L=>{V?this.setNode(L,H):this.setNode(L)}),this}setNode(C,H){return C in this._nodes?(arguments.length>1&&(this._nodes[C]=H),this):(this._nodes[C]=arguments.length>1?H:this._defaultNodeLabelFn(C),this._isCompound&&(this._parent[C]="\0",this._children[C]=Object.create(null),this._children["\0"][C]=!0),this._in[C]=Object.create(null),this._preds[C]=Object.create(null),this._out[C]=Object.create(null),this._sucs[C]=Object.create(null),++this._nodeCount,this)}node(C){return this._nodes[C]}hasNode(C){return C in this._nodes}removeNode(C){if(C in this._nodes){let H=V=>this.removeEdge(this._edgeObjs[V]);delete this._nodes[C],this._isCompound&&(this._removeFromParentsChildList(C),delete this._parent[C],this.children(C).forEach(V=>{this.setParent(V)}),delete this._children[C]),Object.keys(this._in[C]).forEach(H),delete this._in[C],delete this._preds[C],Object.keys(this._out[C]).forEach(H),delete this._out[C],delete this._sucs[C],--this._nodeCount}return this}setParent(C,H){if(!this._isCompound)throw new Error("Cannot set parent in a non-compound graph");if(C+="",H===void 0)H="\0";else{H+="";for(let V=H;V!==void 0;V=this.parent(V))if(V===C)throw new Error("Setting "+H+" as parent of "+C+" would create a cycle");this.setNode(H)}return this.setNode(C),this._removeFromParentsChildList(C),this._parent[C]=H,this._children[H][C]=!0,this}parent(C){if(this._isCompound){let H=this._parent[C];if(H!=="\0")return H}}children(C="\0"){if(this._isCompound){let H=this._children[C];if(H)return Object.keys(H)}else{if(C==="\0")return this.nodes();if(this.hasNode(C))return[]}return[]}predecessors(C){let H=this._preds[C];if(H)return Object.keys(H)}successors(C){let H=this._sucs[C];if(H)return Object.keys(H)}neighbors(C){let H=this.predecessors(C);if(H){let V=new Set(H),L=this.successors(C);if(L)for(let M of L)V.add(M);return Array.from(V.values())}}isLeaf(C){var H;let V;return this.isDirected()?V=this.successors(C):V=this.neighbors(C),((H=V?.length)!=null?H:0)===0}filterNodes(C){let H=new this.constructor({directed:this._isDirected,multigraph:this._isMultigraph,compound:this._isCompound});H.setGraph(this.graph()),Object.entries(this._nodes).forEach(([M,e])=>{C(M)&&H.setNode(M,e)}),Object.values(this._edgeObjs).forEach(M=>{H.hasNode(M.v)&&H.hasNode(M.w)&&H.setEdge(M,this.edge(M))});let V=Object.create(null),L=M=>{let e=this.parent(M);return e==null||H.hasNode(e)?(V[M]=e,e):e in V?V[e]:L(e)};return this._isCompound&&H.nodes().forEach(M=>H.setParent(M,L(M))),H}setDefaultEdgeLabel(C){return typeof C!="function"?this._defaultEdgeLabelFn=()=>C:this._defaultEdgeLabelFn=C,this}edgeCount(){return this._edgeCount}edges(){return Object.values(this._edgeObjs)}setPath(C,H){if(C.length===0)return this;let V=arguments.length>1;return C.reduce((L,M)=>(V?this.setEdge(L,M,H):this.setEdge(L,M),M)),this}setEdge(C,H,V,L){let M,e,r,t,i=!1;typeof C=="object"&&C!==null&&"v"in C?(M=C.v,e=C.w,r=C.name,arguments.length===2&&(t=H,i=!0)):(M=C,e=H,r=L,arguments.length>2&&(t=V,i=!0)),M=""+M,e=""+e,r!==void 0&&(r=""+r);let o=e2(this._isDirected,M,e,r);if(o in this._edgeLabels)return i&&(this._edgeLabels[o]=t),this;if(r!==void 0&&!this._isMultigraph)throw new Error("Cannot set a named edge when isMultigraph = false");this.setNode(M),this.setNode(e),this._edgeLabels[o]=i?t:this._defaultEdgeLabelFn(M,e,r);let a=e4(this._isDirected,M,e,r);return M=a.v,e=a.w,Object.freeze(a),this._edgeObjs[o]=a,H0(this._preds[e],M),H0(this._sucs[M],e),this._in[e][o]=a,this._out[M][o]=a,this._edgeCount++,this}edge(C,H,V){let L=arguments.length===1?o5(this._isDirected,C):e2(this._isDirected,C,H,V);return this._edgeLabels[L]}edgeAsObj(C,H,V){let L=arguments.length===1?this.edge(C):this.edge(C,H,V);return typeof L!="object"||L===null?{label:L}:L}hasEdge(C,H,V){return(arguments.length===1?o5(this._isDirected,C):e2(this._isDirected,C,H,V))in this._edgeLabels}removeEdge(C,H,V){let L=arguments.length===1?o5(this._isDirected,C):e2(this._isDirected,C,H,V),M=this._edgeObjs[L];if(M){let e=M.v,r=M.w;delete this._edgeLabels[L],delete this._edgeObjs[L],V0(this._preds[r],e),V0(this._sucs[e],r),delete this._in[r][L],delete this._out[e][L],this._edgeCount--}return this}inEdges(C,H){return this.isDirected()?this.filterEdges(this._in[C],C,H):this.nodeEdges(C,H)}outEdges(C,H){return this.isDirected()?this.filterEdges(this._out[C],C,H):this.nodeEdges(C,H)}nodeEdges(C,H){if(C in this._nodes)return this.filterEdges(Object.assign(Object.create(null),this._in[C],this._out[C]),C,H)}_removeFromParentsChildList(C){delete this._children[this._parent[C]][C]}filterEdges(C,H,V){if(!C)return;let L=Object.values(C);return V==null?L:L.filter(M=>M.v===H&&M.w===V||M.v===V&&M.w===H)}};r4={};c0(r4,{read:()=>a4,write:()=>t4});s5={};c0(s5,{CycleException:()=>B2,bellmanFord:()=>S0,components:()=>n4,dijkstra:()=>y2,dijkstraAll:()=>l4,findCycles:()=>s4,floydWarshall:()=>u4,isAcyclic:()=>c4,postorder:()=>f4,preorder:()=>O4,prim:()=>w4,shortestPaths:()=>b4,tarjan:()=>g0,topsort:()=>O0});A4=()=>1;h0=class{constructor(){this._arr=[],this._keyIndices=new Map}size(){return this._arr.length}keys(){return this._arr.map(C=>C.key)}has(C){return this._keyIndices.has(String(C))}priority(C){let H=this._keyIndices.get(String(C));if(H!==void 0)return this._arr[H].priority}min(){if(this.size()===0)throw new Error("Queue underflow");return this._arr[0].key}add(C,H){let V=this._keyIndices,L=String(C);if(!V.has(L)){let M=this._arr,e=M.length;return V.set(L,e),M.push({key:L,priority:H}),this._decrease(e),!0}return!1}removeMin(){if(this.size()===0)throw new Error("Queue underflow");this._swap(0,this._arr.length-1);let C=this._arr.pop();return this._keyIndices.delete(C.key),this._heapify(0),C.key}decrease(C,H){let V=this._keyIndices.get(String(C));if(V===void 0)throw new Error(`Key not found: ${C}`);let L=this._arr[V].priority;if(H>L)throw new Error(`New priority is greater than current priority. Key: ${C} Old: ${L} New: ${H}`);this._arr[V].priority=H,this._decrease(V)}_heapify(C){let H=this._arr,V=2*C,L=V+1,M=C;V<H.length&&(M=H[V].priority<H[M].priority?V:M,L<H.length&&(M=H[L].priority<H[M].priority?L:M),M!==C&&(this._swap(C,M),this._heapify(M)))}_decrease(C){let H=this._arr,V=H[C].priority,L;for(;C!==0&&(L=C>>1,!(H[L].priority<V));)this._swap(C,L),C=L}_swap(C,H){let V=this._arr,L=this._keyIndices,M=V[C],e=V[H];V[C]=e,V[H]=M,L.set(e.key,C),L.set(M.key,H)}},p4=()=>1;x4=()=>1;B2=class extends Error{constructor(C){super(C),this.name="CycleException"}};e1=v5;k0=65535;R4=0;F2="\0";$4=class{constructor(){L4(this,"_sentinel");let C={};C._next=C._prev=C,this._sentinel=C}dequeue(){let C=this._sentinel,H=C._prev;if(H!==C)return e0(H),H}enqueue(C){let H=this._sentinel;C._prev&&C._next&&e0(C),C._next=H._next,H._next._prev=C,H._next=C,C._prev=H}toString(){let C=[],H=this._sentinel,V=H._prev;for(;V!==H;)C.push(JSON.stringify(V,D4)),V=V._prev;return"["+C.join(", ")+"]"}};_4=$4,N4=()=>1;P0=J4;({preorder:L9,postorder:M9}=s5),e9=w1;w1.initLowLimValues=c5;w1.initCutValues=Z5;w1.calcCutValue=T0;w1.leaveEdge=F0;w1.enterEdge=R0;w1.exchangeEdges=$0;i9=o9;a9=u5;d9=n9;u9=Z9;p0=new WeakMap;V6=["nodesep","edgesep","ranksep","marginx","marginy"],L6={ranksep:50,edgesep:20,nodesep:50,rankdir:"TB",rankalign:"center"},M6=["acyclicer","ranker","rankdir","align","rankalign"],e6=["width","height","rank"],x0={width:0,height:0},r6=["minlen","weight","width","height","labeloffset"],t6={minlen:1,weight:1,width:0,height:0,labeloffset:10,labelpos:"r"},i6=["labelpos"];});var Q0,Z6,S5,j0=u(()=>{H1();a1();Q0="important",Z6=" !"+Q0,S5=q(class extends X{constructor(C){if(super(C),C.type!==j.ATTRIBUTE||C.name!=="style"||C.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(C){return Object.keys(C).reduce((H,V)=>{let L=C[V];return L==null?H:H+`${V=V.includes("-")?V:V.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${L};`},"")}update(C,[H]){let{style:V}=C.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(H)),this.render(H);for(let L of this.ft)H[L]==null&&(this.ft.delete(L),L.includes("-")?V.removeProperty(L):V[L]=null);for(let L in H){let M=H[L];if(M!=null){this.ft.add(L);let e=typeof M=="string"&&M.endsWith(Z6);L.includes("-")||e?V.setProperty(L,e?M.slice(0,-11):M,e?Q0:""):V[L]=M}}return G}})});var q0=u(()=>{j0()});function c6([C,...H]){let V=H.map((L,M)=>{let e=H[M+1];return e?`Q${L.x} ${L.y} ${(L.x+e.x)/2} ${(L.y+e.y)/2}`:`L${L.x} ${L.y}`});return`M${C?.x} ${C?.y}${V.join("")}`}function X0(C,H,V){let L=new l5.Graph;L.setGraph({rankdir:"LR",nodesep:14,edgesep:4,ranksep:1,marginy:R2});for(let{id:A}of C)L.setNode(A,{width:0,height:Y0});for(let[A,d]of H)L.setEdge(A,d,{});G0(L);let M=Math.round(Math.max(...C.map(({id:A})=>L.node(A).x))),e=V-2*R2,r=K0(.78*e/(M+1),76,180),t=K0((e-r*(M+1))/(M||1),28,260),i=r/2,o=({x:A,y:d})=>({x:R2+i+A*(r+t),y:d}),a=([A,d])=>{let[p,l]=[o(L.node(A)),o(L.node(d))],m=Math.sign(l.x-p.x),x=({x:g,y:T},I)=>({x:g+I*m,y:T}),S=i+t/3,{points:v}=L.edge(A,d),Z=v.slice(1,-1).filter(({x:g})=>Number.isInteger(g)).map(o).flatMap(g=>[x(g,-S),x(g,S)]);return c6([x(p,i),x(p,S),...Z,x(l,-S),x(l,-i)])};return{width:Math.floor(2*R2+r+M*(r+t)),height:L.graph().height??0,nodeWidth:r,nodes:C.map(A=>({...A,...o(L.node(A.id))})),edges:H.map(A=>({ends:A,path:a(A)}))}}function J0(C,H,V){let{width:L,height:M,nodeWidth:e}=C,r=({id:i,name:o,isControl:a,x:A,y:d})=>n`
    <button
      class="node ${a?"control":""}"
      aria-pressed=${i===H}
      title=${o}
      style=${S5({left:`${A}px`,top:`${d}px`,width:`${e}px`,height:`${Y0}px`})}
      @click=${()=>V(i)}
    >
      <span>${o}</span>
    </button>
  `,t=i=>m1`
    <g class=${i?"lit":"dim"}>
      <marker id="head-${i}" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="9" markerHeight="9"
        markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"></path></marker>
      ${C.edges.filter(({ends:o})=>o.includes(H)===i).map(({path:o})=>m1`<path class="edge" d=${o} marker-end="url(#head-${i})"></path>`)}
    </g>`;return n`
    <div class="scroller">
      <div class="graph" style=${S5({width:`${L}px`,height:`${M}px`})}>
        <svg width=${L} height=${M} aria-hidden="true">
          ${t(!1)}${t(!0)}
        </svg>
        ${C.nodes.map(r)}
      </div>
    </div>
  `}var Y0,R2,K0,C7,H7=u(()=>{"use strict";z0();N();q0();Y0=48,R2=4,K0=(C,H,V)=>Math.min(Math.max(C,H),V);C7=k`
  .scroller {
    overflow-x: auto;
  }
  .graph {
    position: relative;
    margin: 0 auto;
  }
  .graph svg {
    display: block;
  }
  .dim {
    color: color-mix(in srgb, var(--secondary-text-color) 50%, var(--surface));
  }
  .lit {
    color: var(--accent);
    stroke-width: 2;
  }
  marker {
    fill: currentColor;
  }
  .edge {
    fill: none;
    stroke: currentColor;
  }
  .node {
    position: absolute;
    padding: 0 4px;
    border: 1px solid var(--secondary-text-color);
    border-radius: 24px;
    background: var(--surface);
    color: inherit;
    font-weight: 400;
    line-height: 1.2;
    transform: translate(-50%, -50%);
  }
  .node span {
    max-height: 2.4em;
    overflow: hidden;
  }
  .node.control {
    border-color: var(--accent);
    border-radius: 8px;
    background: color-mix(in srgb, var(--primary-color) 14%, var(--surface));
    font-weight: 500;
  }
  .node[aria-pressed="true"] {
    background: var(--accent);
    color: var(--surface);
  }
`});var V7,S6,W1,L7=u(()=>{"use strict";X3();s1();p1();N();z();C0();K();Q();C1();H7();V7={better:"\u203A",equal:"=",unknown:"?"},S6=34,W1=class extends B{constructor(){super(...arguments);this.width=new k2(this,{callback:()=>this.clientWidth});this.net=new U(this,{args:()=>[this.room],task:()=>this.command("net")})}content(){let{t:V}=this.home;return this.fetched(this.net,L=>{let M=L.tables.find(({rows:t})=>t.length);if(!M)return V1($5,V("net.none"),V("net.none.advice"));let e=this.drawing(L),r=e.nodes.find(({id:t})=>t===this.chosen)?.id??M.control;return n`
        <section class="card">
          <h2>${V("net.title")}</h2>
          <p class="quiet">${V("net.intro")}</p>
          ${J0(e,r,t=>{this.choose(t)})}
        </section>
        <div class="stack" id="tables" aria-live="polite">${this.tables(L,r)}</div>
      `})}async choose(V){this.chosen=V,await this.updateComplete,this.renderRoot.querySelector("#tables h2")?.scrollIntoView({block:"nearest"})}label({names:V},L){let M=V[L]??this.control(L)?.name??this.home.t("net.clock");return M.charAt(0).toUpperCase()+M.slice(1)}drawing(V){let L=V.tables.flatMap(({control:i,rows:o})=>[...new Set(o.flatMap(({reads:a})=>a))].filter(a=>a!==i).map(a=>[a,i])),e=[...new Set([...L.map(([i])=>i),...V.tables.map(({control:i})=>i)])].map(i=>({id:i,name:this.label(V,i),isControl:!!this.control(i)})),r=(this.width.value??this.clientWidth)-S6,t=JSON.stringify([e,L,r]);return this.drawn?.of!==t&&(this.drawn={of:t,drawing:X0(e,L,r)}),this.drawn.drawing}tables(V,L){let{t:M}=this.home,e=V.tables.find(({control:r})=>r===L);return e?this.table(this.nameOf(L),e.rows,e):V.tables.map(({control:r,rows:t})=>{let i=t.filter(({reads:a})=>a.includes(L)),o=M("net.effect",{source:this.label(V,L),control:this.nameOf(r)});return i.length?this.table(o,i):s})}table(V,L,M){let{t:e}=this.home,r=M&&L.every(({when:i})=>i)?n`
            <tr>
              <th scope="row">${e("net.otherwise")}</th>
              <td>${this.order([],M.levels)}</td>
            </tr>
          `:s,t=({when:i,tiers:o,unranked:a,stated:A,decides:d})=>n`
      <tr>
        <th scope="row">
          ${i||e("net.always")}
          ${A?n`<span class="tag">${e("net.stated")}</span>`:s}
          ${d?n`<span class="tag good">${e("net.decides")}</span>`:s}
        </th>
        <td>${this.order(o,a)}</td>
      </tr>
    `;return n`
      <section class="card">
        <h2>${V}</h2>
        ${M&&L.length>1?n`<p class="quiet">${e("net.order")}</p>`:s}
        <table>
          <thead>
            <tr>
              <th scope="col">${e("net.when")}</th>
              <th scope="col">${e("net.best_first")}</th>
            </tr>
          </thead>
          <tbody>
            ${L.map(t)} ${r}
          </tbody>
        </table>
        <ul class="row legend" aria-hidden="true">
          ${Object.entries(V7).map(([i,o])=>n`<li><span class="sign">${o}</span>${e(`net.${i}`)}</li>`)}
        </ul>
      </section>
    `}order(V,L){let M=t=>n`<span class="sign" role="img" aria-label=${this.home.t(`net.${t}`)}
        >${V7[t]}</span
      >`,e=(t,i,o)=>n`<span class="tier ${t}"
        >${i5(i.map(a=>n`<span>${a}</span>`),M(o))}</span
      >`,r=V.map((t,i)=>e(i?"":"best",t,"equal"));return L.length&&r.push(e(L.length>1||!V.length?"unknown":"",L,"unknown")),n`<div class="order">${i5(r,M("better"))}</div>`}};W1.styles=[P,C7,k`
      h2 {
        scroll-margin-bottom: 200px;
      }
      tbody th {
        width: 55%;
      }
      @media (max-width: 600px) {
        tbody th {
          width: 42%;
        }
        .tier {
          font-size: 13px;
        }
      }
      .order,
      .tier {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 4px 8px;
      }
      .tier {
        padding: 3px 10px;
        border: 1px solid var(--secondary-text-color);
        border-radius: 8px;
      }
      .tier.best {
        border-color: var(--accent);
        background: var(--accent);
        color: var(--surface);
        font-weight: 500;
      }
      .tier.unknown {
        border-style: dashed;
        color: var(--quiet);
      }
      .sign {
        font-size: 16px;
        font-weight: 700;
        line-height: 1;
      }
    `],c([y()],W1.prototype,"chosen",2),W1=c([E("druthers-net")],W1)});var t2,M7=u(()=>{"use strict";N();z();K();Q();C1();M2();t2=class extends B{content(){let{home:H,room:V}=this,{t:L}=H,M=V.learning?V.problems:[...V.problems,L("now.paused")],e=n`
      <button class="tonal" @click=${()=>this.perform("choose_preferred_state",{})}>
        ${L("now.apply")}
      </button>
    `;return n`
      ${M.map(r=>n`<p class="alert" role="status">${r}</p>`)}
      ${this.suggestions()}
      <section class="card">
        <div class="row">
          <div class="grow">
            <h2>${L("now.title")}</h2>
            <p class="quiet">${L(`mode.${V.mode}`)}</p>
          </div>
          ${V.choices.some(r=>r.from!==r.to)?e:s}
        </div>
        ${V.choices.length?w2(H,V,V.choices,r=>this.hold(r)):n`<p>${L("now.starting")}</p>`}
      </section>
      <section class="card">
        <h2>${L("limits.title")}</h2>
        ${V.limits.length?n`<ul class="items">
                ${V.limits.map(r=>this.limit(r))}
              </ul>`:n`<p class="quiet">
                ${L("limits.none")} <a href=${f1}>${L("open_settings")}</a>
              </p>`}
      </section>
    `}suggestions(){let{t:H}=this.home;if(!this.room.suggestions.length)return s;let V=(L,M)=>()=>this.perform("answer_suggestion",{suggestion:L,accept:M});return n`
      <section class="card">
        <h2>${H("suggestions.title")}</h2>
        <ul class="items">
          ${this.room.suggestions.map(({suggestion:L,message:M})=>n`
              <li class="row">
                <p class="grow" id="s${L}">${M}</p>
                <div class="row" role="group" aria-labelledby="s${L}">
                  <button class="filled" @click=${V(L,!0)}>
                    ${H("suggestions.accept")}
                  </button>
                  <button @click=${V(L,!1)}>${H("suggestions.decline")}</button>
                </div>
              </li>
            `)}
        </ul>
      </section>
    `}hold({control:H,held_until:V}){let{t:L,clock:M}=this.home;return V?n`
      <div class="row">
        <span>${L("hold.until",{time:M.say(V,"time")})}</span>
        <button class="flush" @click=${()=>this.perform("release_hold",{controls:[H]})}>
          ${L("hold.release")}<span class="unseen">${this.nameOf(H)}</span>
        </button>
      </div>
    `:s}limit({name:H,sentence:V,in_force:L,suspended_until:M}){let{t:e,clock:r}=this.home,t=A=>this.perform("suspend_limit",{limit:H,duration:{hours:A}}),i=()=>this.confirm({title:e("limits.suspend"),text:e("limits.suspend.confirm",{name:H}),verb:e("limits.suspend.verb"),go:()=>t(1)}),[o,a]=M?["warn",e("limits.suspended",{time:r.say(M)})]:L?["good",e("limits.in_force")]:["",e("limits.idle")];return n`
      <li class="row">
        <div class="grow">
          <div class="row">
            <h3>${H}</h3>
            <span class="tag ${o}">${a}</span>
          </div>
          <p class="quiet">${V}</p>
        </div>
        <button class="flush" @click=${M?()=>t(0):i}>
          ${e(M?"limits.resume":"limits.suspend")}<span class="unseen"
            >${H}</span
          >
        </button>
      </li>
    `}};t2.styles=[P,b2],t2=c([E("druthers-now")],t2)});var b1,e7=u(()=>{"use strict";s1();p1();N();z();K();Q();C1();M2();b1=class extends B{constructor(){super(...arguments);this.done=[];this.answered=0;this.next=new U(this,{args:()=>[this.done],task:([V])=>this.command("question",{skip:V})})}get isWaiting(){return this.busy||this.next.status===V2.PENDING}async answer({id:V,a:L,b:M,context:e},r){this.isWaiting||await this.attempt(async()=>{r&&(await this.command("answer",{a:L,b:M,context:e,relation:r}),this.answered+=1),this.done=[...this.done,V]})}content(){let{t:V}=this.home;return n`
      ${this.fetched(this.next,({question:L})=>L?this.question(L):V1(P5,V("teach.none"),V("teach.none.advice")))}
      <p class="quiet tally" role="status">
        ${this.answered?V("teach.answered",{count:this.answered}):s}
      </p>
    `}question(V){let{t:L}=this.home,{daylight:M,phrases:e}=V,r=M===null?e:[L(M?"teach.light":"teach.dark"),...e],t=o=>()=>this.answer(V,o),i=(o,a)=>n`
      <button class="side tonal" @click=${t(a)}>
        ${Object.entries(o).map(([A,d])=>n`${L2(A)}<span>${this.nameOf(A)}</span
              ><strong>${this.level(A,d)}</strong>`)}
      </button>
    `;return n`
      <section
        class="card question"
        aria-busy=${this.isWaiting}
        aria-live="polite"
        aria-atomic="true"
      >
        <h2>${L("teach.title")}</h2>
        <p class="context">
          ${r.length?L("teach.when",{facts:this.home.list(r)}):L("teach.any_time")}
        </p>
        <div class="sides">${i(V.a,"better")} ${i(V.b,"worse")}</div>
        <div class="row">
          <button @click=${t("indifferent")}>${L("teach.either")}</button>
          <button @click=${t("incomparable")}>${L("teach.cant_say")}</button>
          <button @click=${t()}>${L("teach.skip")}</button>
        </div>
        <p class="quiet">${L("teach.intro")}</p>
      </section>
    `}};b1.styles=[P,k`
      .question,
      .tally {
        text-align: center;
      }
      .question {
        align-items: center;
        gap: 16px;
        padding: 32px 16px 24px;
      }
      .question[aria-busy="true"] {
        opacity: 0.6;
      }
      h2 {
        font-size: 24px;
      }
      .context {
        font-size: 18px;
      }
      .sides {
        display: grid;
        grid-template-columns: 1fr 1fr;
        gap: 12px;
        width: min(100%, 520px);
      }
      .side {
        flex-direction: column;
        padding: 24px 8px;
        border-radius: 16px;
        font-size: 16px;
      }
      .side:hover {
        box-shadow: inset 0 0 0 2px var(--accent);
      }
      .side .icon {
        width: 36px;
        height: 36px;
      }
      .side strong {
        font-size: 26px;
      }
      .row {
        justify-content: center;
      }
    `],c([y()],b1.prototype,"done",2),c([y()],b1.prototype,"answered",2),b1=c([E("druthers-teach")],b1)});function A7(C,{shown:[H,V],end:L,ticks:M,gaps:e,selection:r}){let t=m=>+(Math.min(Math.max((m-H)/(V-H),0),1)*r7).toFixed(2),i=[...new Set(C.flatMap(({height:m})=>m??[]))],[o,a]=[Math.min(...i),Math.max(...i)],A=m=>t7-(t7-h6)*(a>o?(m-o)/(a-o):.5),d=C.map(({time:m,height:x},S)=>{let[v,h]=[t(m),t(C[S+1]?.time??L)];return x===null||h<=v?"":`M${v} ${i7}V${A(x)}H${h}V${i7}`}),p=m=>C.filter(x=>o7(x.origin)===m&&f5(x)&&x.time>=H&&x.time<V).map(({time:x})=>a7(m,t(x),g6)).join(""),l=(m,[x,S])=>m1`<rect class=${m} x=${t(x)} width=${Math.max(t(S)-t(x),0)} height=${h5}></rect>`;return n`
    <svg
      class="track"
      viewBox="0 0 ${r7} ${h5}"
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path class="levels" d=${d.join("")}></path>
      ${e.map(m=>l("gap",m))}
      <path class="ticks" d=${M.map(m=>`M${t(m)} 0V${h5}`).join("")}></path>
      ${r&&l("selection",r)}
      ${g5.map(m=>m1`<path class="mark ${m}" d=${p(m)}></path>`)}
    </svg>
  `}var r7,h6,t7,i7,g6,h5,g5,o7,a7,$2,f5,D2,O5=u(()=>{"use strict";N();r7=1e3,[h6,t7,i7,g6,h5]=[4,34,38,48,56],g5=["device","automation","druthers","person"],o7=C=>C==="unknown"?"device":C,a7=(C,H,V)=>C==="person"||C==="druthers"?`M${H} ${V}h.001`:`M${H} ${V-5}v10`,$2=C=>n`
  <svg width="12" height="12" aria-hidden="true" class="sample">
    <path class="mark ${o7(C)}" d=${a7(C,6,6)}></path>
  </svg>
`;f5=({from:C,to:H})=>C!==null&&H!==null,D2=k`
  .track {
    display: block;
    width: 100%;
    height: 56px;
    overflow: visible;
  }
  .track * {
    vector-effect: non-scaling-stroke;
  }
  .sample {
    flex: none;
  }
  .levels {
    fill: color-mix(in srgb, var(--state-icon-color, #44739e) 55%, var(--surface));
  }
  .ticks {
    stroke: var(--divider-color);
  }
  .gap {
    fill: color-mix(in srgb, var(--primary-text-color) 12%, var(--surface));
  }
  .selection {
    fill: color-mix(in srgb, var(--primary-color) 20%, transparent);
    stroke: var(--accent);
  }
  .mark.person {
    stroke: var(--by-hand);
    stroke-width: 9;
    stroke-linecap: round;
  }
  .mark.druthers {
    stroke: var(--by-us);
    stroke-width: 7;
    stroke-linecap: square;
  }
  .mark.automation {
    stroke: #9c6ade;
    stroke-width: 4;
  }
  .mark.device {
    stroke: var(--secondary-text-color);
    stroke-width: 1.5;
  }
`});var d7,d1,n7=u(()=>{"use strict";N();z();e5();K();Q();C1();O5();d7=15,d1=class extends B{constructor(){super(...arguments);this.selected=!1;this.most=d7}content(){let{t:V}=this.home,[L,M]=this.span,e=Object.entries(this.tracks).flatMap(([i,o])=>o.filter(a=>f5(a)&&a.time>=L&&a.time<=M).map(a=>({...a,control:i}))).sort((i,o)=>o.time-i.time),r=n`
      <div class="row">
        <button class="tonal" ?disabled=${L>=M} @click=${this.forget}>
          ${V("changes.forget")}
        </button>
        <button @click=${()=>L1(this,"span-selected")}>${V("changes.clear")}</button>
      </div>
    `,t=n`<button @click=${()=>this.most+=4*d7}>
      ${V("changes.more")}
    </button>`;return n`
      <section class="card">
        <h2>${V("changes.title",{count:e.length})}</h2>
        <div class="fields">${this.field(0)} ${this.field(1)}</div>
        ${this.selected?r:s}
        ${e.length?n`<ul class="items">
                ${O2(e.slice(0,this.most),({id:i})=>i,i=>this.change(i))}
              </ul>`:n`<p class="quiet">${V("changes.none")}</p>`}
        ${e.length>this.most?t:s}
      </section>
    `}field(V){let{t:L,clock:M}=this.home,e=r=>{let t=[...this.span];t[V]=M.fromField(J(r)),t[V]>0&&L1(this,"span-selected",t)};return n`
      <label class="field">
        ${L(V?"changes.to":"changes.from")}
        <input type="datetime-local" .value=${M.toField(this.span[V])} @change=${e} />
      </label>
    `}forget(){let{t:V,clock:L}=this.home,[M,e]=this.span.map(r=>new Date(r*1e3).toISOString());this.confirm({title:V("changes.forget"),text:V("changes.forget.confirm",{start:L.say(this.span[0]),end:L.say(this.span[1])}),verb:V("forget"),go:()=>this.attempt(async()=>{await this.action("forget",{start:M,end:e}),L1(this,"span-selected")},V("forgotten"))})}change(V){let{t:L,clock:M}=this.home,{id:e,origin:r,by:t}=V,i=r==="person"?"machine":"person",o=n`
      <button
        class="flush"
        aria-describedby="c${e}"
        @click=${()=>this.perform("relabel",{change:e,as:i},L("changes.relabelled"))}
      >
        ${L(`changes.as.${i}`)}
      </button>
    `;return n`
      <li>
        ${$2(r)}
        <div class="row">
          <div class="grow" id="c${e}">
            <p>${this.nameOf(V.control)}: ${this.step(V)}</p>
            <p class="quiet">
              ${M.say(V.time)} · ${L(`origin.${r}`)} ${t?`(${t})`:""}
            </p>
          </div>
          ${r==="druthers"?s:o}
        </div>
      </li>
    `}};d1.styles=[P,D2,k`
      .items > li {
        display: grid;
        grid-template-columns: 12px 1fr;
        gap: 12px;
        padding: 8px 0;
      }
      .sample {
        margin-top: 4px;
      }
      .fields {
        grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
      }
    `],c([D({attribute:!1})],d1.prototype,"tracks",2),c([D({attribute:!1})],d1.prototype,"span",2),c([D({type:Boolean})],d1.prototype,"selected",2),c([y()],d1.prototype,"most",2),d1=c([E("druthers-changes")],d1)});var p7,f6,m7,u1,l7=u(()=>{"use strict";s1();p1();N();z();K();Q();C1();n7();O5();p7=60,f6=6,m7=4,u1=class extends B{constructor(){super(...arguments);this.weeksAgo=0;this.timeline=new U(this,{args:()=>[this.weeksAgo,this.room.revision],task:([V])=>this.command("timeline",{weeks_ago:V})})}content(){return this.fetched(this.timeline,V=>{let{midnights:L}=V,[M,e]=this.day===void 0?[0,L.length-1]:[this.day,this.day+1],r=[L[M]??0,L[e]??0];return n`
        <section class="card">
          ${this.heading(V)} ${this.tracks(V,r)} ${this.legend()}
        </section>
        <druthers-changes
          .home=${this.home}
          .room=${this.room}
          .tracks=${V.tracks}
          .span=${this.selection??r}
          .selected=${this.selection!==void 0}
          @span-selected=${t=>this.selection=t.detail??void 0}
        ></druthers-changes>
      `})}show(V,L){[this.weeksAgo,this.day,this.selection]=[V,L,void 0]}heading({midnights:V,has_earlier:L}){let{t:M,clock:e}=this.home,r=V.slice(0,-1),t=this.day===void 0?`${e.say(r[0]??0,"date")} \u2013 ${e.say(r.at(-1)??0,"date")}`:e.say(r[this.day]??0,"day"),i=(o,a)=>n`
      <button
        class=${a===this.day?"filled":""}
        aria-pressed=${a===this.day}
        @click=${()=>this.show(this.weeksAgo,a===this.day?void 0:a)}
      >
        ${e.say(o,"weekday")}
      </button>
    `;return n`
      <div class="heading">
        <h2 aria-live="polite">${t}</h2>
        <button
          aria-label=${M("timeline.earlier")}
          ?disabled=${!L}
          @click=${()=>this.show(this.weeksAgo+1)}
        >
          ${A1(T5)}
        </button>
        <button
          aria-label=${M("timeline.later")}
          ?disabled=${!this.weeksAgo}
          @click=${()=>this.show(this.weeksAgo-1)}
        >
          ${A1(E5)}
        </button>
      </div>
      <p class="quiet">${M("timeline.intro")}</p>
      <div class="columns days">${r.map(i)}</div>
    `}tracks({tracks:V,midnights:L,end:M,gaps:e},r){let t=(r[1]-r[0])/m7,i=Array.from({length:m7+1},(A,d)=>r[0]+d*t),o={shown:r,end:M,gaps:e,selection:this.selection,ticks:this.day===void 0?L:i},a=n`
      <div class="columns quiet" aria-hidden="true">
        ${i.slice(0,-1).map(A=>n`<span>${this.home.clock.say(A,"time")}</span>`)}
      </div>
    `;return n`
      ${this.day===void 0?s:a}
      <div
        class="tracks"
        @pointerdown=${A=>this.beginDrag(A,r)}
        @pointermove=${A=>this.drag(A,r)}
        @lostpointercapture=${()=>this.dragFrom=void 0}
      >
        ${this.room.controls.map(({id:A,name:d})=>n`
            <div>
              <div class="row">
                <h3>${d}</h3>
                <span class="quiet">${this.range(A,V[A]??[])}</span>
              </div>
              ${A7(V[A]??[],o)}
            </div>
          `)}
      </div>
    `}range(V,L){let M=L.filter(({height:t})=>t!==null);M.sort((t,i)=>(t.height??0)-(i.height??0));let[e,r]=[M[0],M.at(-1)].map(t=>this.level(V,t?.to));return e===r?e??"":this.home.t("timeline.range",{low:e,high:r})}legend(){let{t:V}=this.home;return n`
      <ul class="row legend">
        ${[...g5].reverse().map(L=>n`<li>${$2(L)}${V(`legend.${L}`)}</li>`)}
        <li>
          <svg width="12" height="12" aria-hidden="true">
            <rect class="gap" width="12" height="12"></rect></svg
          >${V("legend.gap")}
        </li>
      </ul>
    `}timeAt(V,[L,M]){let{left:e,width:r}=V.currentTarget.getBoundingClientRect(),t=Math.min(Math.max((V.clientX-e)/r,0),1);return Math.round((L+t*(M-L))/p7)*p7}beginDrag(V,L){V.button||(V.currentTarget.setPointerCapture(V.pointerId),this.dragFrom={x:V.clientX,time:this.timeAt(V,L)})}drag(V,L){if(!this.dragFrom||Math.abs(V.clientX-this.dragFrom.x)<f6)return;let M=[this.dragFrom.time,this.timeAt(V,L)];this.selection=[Math.min(...M),Math.max(...M)]}};u1.styles=[P,D2,k`
      .heading {
        display: grid;
        grid-template-columns: 1fr 44px 44px;
        align-items: center;
      }
      .heading button,
      .days button {
        padding: 0;
      }
      .columns {
        display: grid;
        grid-auto-columns: 1fr;
        grid-auto-flow: column;
      }
      .tracks {
        display: grid;
        gap: 12px;
        cursor: col-resize;
        touch-action: pan-y;
        user-select: none;
      }
    `],c([y()],u1.prototype,"weeksAgo",2),c([y()],u1.prototype,"day",2),c([y()],u1.prototype,"selection",2),u1=c([E("druthers-timeline")],u1)});var _2,v7=u(()=>{H1();a1();X1();_2=q(class extends X{constructor(C){if(super(C),C.type!==j.PROPERTY&&C.type!==j.ATTRIBUTE&&C.type!==j.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!u2(C))throw Error("`live` bindings can only contain a single expression")}render(C){return C}update(C,[H]){if(H===G||H===s)return H;let V=C.element,L=C.name;if(C.type===j.PROPERTY){if(H===V[L])return G}else if(C.type===j.BOOLEAN_ATTRIBUTE){if(!!H===V.hasAttribute(L))return G}else if(C.type===j.ATTRIBUTE&&V.getAttribute(L)===H+"")return G;return F1(C),H}})});var w5=u(()=>{v7()});var s7,n1,x7=u(()=>{"use strict";s1();N();z();w5();K();Q();C1();s7=(C,H)=>Object.keys(H).filter(V=>C[V]!==H[V]),n1=class extends B{constructor(){super(...arguments);this.picked={a:0,b:1};this.verdict=new U(this,{args:()=>[this.picked,this.supposing],task:()=>{let V=L=>Object.fromEntries(Object.entries(this.outcomes[this.place(L)]??{}).filter(([,M])=>M!==null));return this.action("compare_outcomes",{...this.supposing,a:V("a"),b:V("b")},!0)}})}get outcomes(){let V=L=>Object.fromEntries(this.choices.map(M=>[M.control,M[L]]));return[V("to"),...this.alternatives.map(({outcome:L})=>L),V("from")]}place(V){return Math.min(this.picked[V],this.alternatives.length+1)}butFor(V){return s7(this.outcomes[0]??{},V).map(M=>`${this.nameOf(M)}: ${this.level(M,V[M])}`).join(", ")}content(){let{t:V}=this.home;return n`
      <section class="card">
        <h2>${V("flips.alternatives")}</h2>
        <p class="quiet">${V("flips.alternatives.intro")}</p>
        <ol class="items">
          ${this.alternatives.map(({outcome:L,degree:M},e)=>n`
              <li class="alternative">
                <span class="quiet">${e+2}.</span>
                <span>${this.butFor(L)}</span>
                <meter value=${M} aria-label=${V("flips.degree")}></meter>
              </li>
            `)}
        </ol>
      </section>
      <section class="card">
        <h2>${V("flips.title")}</h2>
        <div class="fields">${this.picker("a")} ${this.picker("b")}</div>
        <div class="stack" aria-live="polite">
          ${this.fetched(this.verdict,L=>this.proof(L))}
        </div>
      </section>
    `}picker(V){let{t:L}=this.home,{outcomes:M}=this,e=(t,i)=>i===0?L("flips.choice"):i===M.length-1?L("flips.present"):`${i+1}. ${this.butFor(t)}`,r=t=>this.picked={...this.picked,[V]:Number(J(t))};return n`
      <label class="field">
        ${L(`flips.${V}`)}
        <select @change=${r}>
          ${M.map((t,i)=>n`<option value=${i} .selected=${_2(i===this.place(V))}>${e(t,i)}</option>`)}
        </select>
      </label>
    `}proof({relation:V,flips:L}){let M=[...L].reverse(),e=M.slice(1).flatMap((r,t)=>{let i=M[t]??{};return s7(i,r).map(o=>({control:o,from:i[o]??null,to:r[o]??null}))});return n`
      <p>
        <strong>${this.home.t(`relation.${V}`)}</strong>
        ${e.length?this.home.t("flips.steps"):""}
      </p>
      <ol class="steps">
        ${e.map(r=>n`<li>${this.nameOf(r.control)}: ${this.step(r)}</li>`)}
      </ol>
    `}};n1.styles=[P,k`
      .alternative {
        display: grid;
        grid-template-columns: 20px 1fr 20%;
        align-items: center;
        gap: 8px;
      }
      meter {
        width: 100%;
      }
      meter::-webkit-meter-bar {
        border: 0;
        background: var(--divider-color);
      }
      meter::-webkit-meter-optimum-value {
        background: var(--primary-color);
      }
      meter::-moz-meter-bar {
        background: var(--primary-color);
      }
      .fields {
        grid-template-columns: repeat(auto-fit, minmax(240px, 1fr));
      }
      .steps {
        padding-inline-start: 24px;
        list-style: decimal;
      }
      .steps:not(:has(li)) {
        display: none;
      }
    `],c([D({attribute:!1})],n1.prototype,"supposing",2),c([D({attribute:!1})],n1.prototype,"choices",2),c([D({attribute:!1})],n1.prototype,"alternatives",2),c([y()],n1.prototype,"picked",2),n1=c([E("druthers-flips")],n1)});var O6,k1,u7=u(()=>{"use strict";s1();N();z();w5();K();Q();C1();M2();x7();O6=5,k1=class extends B{constructor(){super(...arguments);this.assume={};this.at="";this.sources=new U(this,{args:()=>[this.room],task:()=>this.command("sources")});this.answer=new U(this,{args:()=>[this.assume,this.at,this.room],task:async([V,L])=>{let{clock:M}=this.home,e={assume:V,at:L||M.toField(Date.now()/1e3)},r={...e,apply:!1,alternatives:O6};return{supposing:e,...await this.action("choose_preferred_state",r,!0)}}})}content(){let{home:V,room:L}=this,{t:M}=V,e=()=>[this.assume,this.at]=[{},""];return n`
      <section class="card">
        <div class="row">
          <div class="grow">
            <h2>${M("what_if.title")}</h2>
            <p class="quiet">${M("what_if.intro")}</p>
          </div>
          <button class="flush" @click=${e}>${M("what_if.reset")}</button>
        </div>
        ${this.fetched(this.sources,({sources:r})=>n`
            <div class="fields">
              <label class="field">
                ${M("what_if.time")}
                <input
                  type="time"
                  .value=${this.at}
                  @change=${t=>this.at=J(t)}
                />
              </label>
              ${r.map(t=>this.field(t))}
            </div>
          `)}
      </section>
      ${this.fetched(this.answer,({choices:r,alternatives:t,supposing:i})=>n`
          <section class="card" aria-live="polite">
            <h2>${M("what_if.choice")}</h2>
            ${w2(V,L,r)}
          </section>
          ${t.length?n`<druthers-flips
                  .home=${V}
                  .room=${L}
                  .supposing=${i}
                  .choices=${r}
                  .alternatives=${t}
                ></druthers-flips>`:s}
        `)}
    `}field({source:V,name:L,now:M,unit:e,options:r}){let t=this.home.t("what_if.as_now",{now:M}),i=this.assume[V]??"",o=A=>{let{[V]:d,...p}=this.assume;this.assume=J(A)?{...p,[V]:J(A)}:p},a=r.length?n`
          <select @change=${o}>
            ${[{value:"",text:t},...r].map(({value:A,text:d})=>n`<option value=${A} .selected=${_2(A===i)}>${d}</option>`)}
          </select>
        `:n`<input
          type="number"
          step="any"
          placeholder=${t}
          .value=${i}
          @change=${o}
        />`;return n`<label class="field">${L}${e?` (${e})`:""} ${a}</label>`}};k1.styles=[P,b2,k`
      .fields {
        grid-template-columns: repeat(auto-fill, minmax(min(200px, 45%), 1fr));
        align-items: end;
      }
      input::placeholder {
        color: var(--quiet);
      }
    `],c([y()],k1.prototype,"assume",2),c([y()],k1.prototype,"at",2),k1=c([E("druthers-what-if")],k1)});function k6(C){let H=C.at(-1)?.start??0,V=new Map;for(let L of C){let M=Math.floor(Math.round((H-L.start)/w6)/7),e=V.get(M)??{start:L.start,days:0,by_hand:0,saved:0,wrong:0};for(let r of G1)e[r]+=L[r];e.days+=1,V.set(M,e)}return[...V.values()].slice(-b6)}var G1,w6,b6,i2,Z7=u(()=>{"use strict";N();z();Q();C1();G1=["by_hand","saved","wrong"],w6=86400,b6=8;i2=class extends B{content(){let{t:H}=this.home,V=k6(this.room.scores);return n`
      <section class="card">
        <h2>${H("worth.title")}</h2>
        <div class="verdict">
          <div class="grow">${this.score()}</div>
          ${this.modes()}
        </div>
      </section>
      <section class="card">
        <h2>${H("worth.weeks")}</h2>
        ${V.length?this.chart(V):n`<p class="quiet">${H("worth.none")}</p>`}
      </section>
    `}score(){let{t:H}=this.home,{mode:V,last_week:L}=this.room,M=V==="act"?"did":"would",e=H(L.justifies_acting?"worth.ready":"worth.not_ready");return n`
      <p class="score">
        ${L.days?H(`worth.saved.${M}`,{...L}):H("worth.no_score")}
      </p>
      ${L.days?n`<p>${H(`worth.wrong.${M}`,{count:L.wrong})} ${V==="act"?"":e}</p>`:s}
      <p class="quiet">${H(`mode.${V}`)}</p>
    `}modes(){let{home:H,room:V}=this;if(!V.mode_entity)return n`<p class="quiet">${H.t("worth.no_select")}</p>`;let L=r=>this.attempt(()=>H.call("select.select_option",{entity_id:V.mode_entity,option:r})),M=r=>r!=="act"?"":V.last_week.justifies_acting?"filled":"tonal",e=["watch","suggest","act"].filter(r=>r!==V.mode);return n`
      <div class="row">
        ${e.map(r=>n`<button class=${M(r)} @click=${()=>L(r)}>${H.t(`worth.set.${r}`)}</button>`)}
      </div>
    `}chart(H){let{t:V,clock:L}=this.home,M=Math.max(1,...H.flatMap(t=>G1.map(i=>t[i]))),e=({start:t,days:i})=>n`${L.say(t,"date")}${i<7?n`<br />${V("worth.days",{count:i})}`:s}`,r=t=>n`
      <div>
        <div class="bars">
          ${G1.map(i=>n`<div class="bar ${i}" style="height: ${100*t[i]/M}%"><span>${t[i]}</span></div>`)}
        </div>
        <p class="quiet">${e(t)}</p>
      </div>
    `;return n`
      <p class="quiet">${V("worth.intro")}</p>
      <div class="chart ${H.length>4?"crowded":""}" aria-hidden="true">
        ${H.map(r)}
      </div>
      <ul class="row legend" aria-hidden="true">
        ${G1.map(t=>n`<li><span class="swatch ${t}"></span>${V(`worth.${t}`)}</li>`)}
      </ul>
      <details>
        <summary>${V("worth.table")}</summary>
        <table>
          <thead>
            <tr>
              <th scope="col">${V("worth.week")}</th>
              ${G1.map(t=>n`<th scope="col">${V(`worth.${t}`)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${H.map(t=>n`<tr>
                  <th scope="row">${e(t)}</th>
                  ${G1.map(i=>n`<td>${t[i]}</td>`)}
                </tr>`)}
          </tbody>
        </table>
      </details>
    `}};i2.styles=[P,k`
      .verdict {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 16px;
      }
      .verdict .grow {
        display: grid;
        flex-basis: 320px;
        gap: 4px;
      }
      .score {
        font-size: 24px;
        font-weight: 500;
        line-height: 1.25;
      }
      .chart {
        display: grid;
        grid-auto-columns: minmax(0, 1fr);
        grid-auto-flow: column;
        font-size: 12px;
        text-align: center;
      }
      .bars {
        display: flex;
        align-items: flex-end;
        justify-content: center;
        gap: 2px;
        height: 200px;
        padding: 20px 8% 0;
        margin-bottom: 4px;
        border-bottom: var(--line);
      }
      .bar {
        position: relative;
        flex: 0 1 36px;
        min-height: 1px;
        border-radius: 4px 4px 0 0;
      }
      .bar span {
        position: absolute;
        inset: auto -8px 100%;
      }
      .swatch {
        width: 12px;
        height: 12px;
        border-radius: 3px;
      }
      .by_hand {
        background: var(--by-hand);
      }
      .saved {
        background: var(--by-us);
      }
      .wrong {
        background: repeating-linear-gradient(
          45deg,
          var(--error-color) 0 3px,
          var(--surface) 3px 4px
        );
      }
      @media (max-width: 600px) {
        .crowded .bar span {
          display: none;
        }
      }
    `],i2=c([E("druthers-worth")],i2)});var h7={};y5(h7,{Panel:()=>r1});var S7,c7,r1,g7=u(()=>{"use strict";p1();N();z();O3();B3();H5();K();Q();M5();Y3();L7();M7();e7();l7();u7();Z7();S7={now:v1`druthers-now`,habits:v1`druthers-habits`,timeline:v1`druthers-timeline`,worth:v1`druthers-worth`,net:v1`druthers-net`,"what-if":v1`druthers-what-if`,teach:v1`druthers-teach`},c7=Object.keys(S7),r1=class extends Y{constructor(){super(...arguments);this.narrow=!1;this.overview=new D1(this,"druthers/subscribe")}get view(){return c7.find(V=>V===this.route?.path.split("/")[1])??"now"}get roomId(){let V=this.route?.path.split("/")[2]||void 0,L=this.overview.value?.rooms;return!L||L.some(M=>M.id===V)?V:L[0]?.id}willUpdate(){this.home=R1.of(this.hass,this.home),this.overview.follow(this.home.connection,this.roomId)}address(V,L=this.roomId){return`/druthers/${V}/${L??""}`}chooseRoom(V){history.pushState(null,"",this.address(this.view,J(V))),L1(window,"location-changed",{replace:!1})}render(){let{t:V}=this.home,L=this.narrow||this.hass.dockedSidebar==="always_hidden",M=n`
      <button class="round" aria-label=${V("menu")} @click=${()=>L1(this,"hass-toggle-menu")}>
        ${A1(N5)}
      </button>
    `;return n`
      <header>
        <div class="bar">
          ${L?M:s}
          <h1>Druthers</h1>
          ${this.roomPicker()}
          <a
            class="button round"
            href=${f1}
            aria-label=${V("settings")}
            title=${V("settings")}
          >
            ${A1(F5)}
          </a>
        </div>
        <nav aria-label=${V("views")}>
          ${c7.map(e=>n`
              <a href=${this.address(e)} aria-current=${e===this.view?"page":s}>
                ${V(`view.${e}`)}
              </a>
            `)}
        </nav>
      </header>
      <main>${this.page()}</main>
    `}roomPicker(){let V=this.overview.value?.rooms??[];return V.length<2?n`<span class="room">${V[0]?.name}</span>`:n`
      <select class="room" aria-label=${this.home.t("room")} @change=${this.chooseRoom}>
        ${V.map(({id:L,name:M})=>n`<option value=${L} .selected=${L===this.roomId}>${M}</option>`)}
      </select>
    `}page(){let{home:V,overview:L}=this,{t:M}=V,e=n`<a class="button filled" href=${f1}>${M("open_settings")}</a>`;if(L.failed)return V1(o2,M("error.title"),M("error.absent"));if(!L.value)return C2(V);let{rooms:r,room:t,asked:i}=L.value;if(!r.length)return V1(D5,M("no_rooms"),M("no_rooms.advice"),e);if(i!==this.roomId)return C2(V);if(!t)return V1(I5,M("stopped"),M("stopped.advice"),e);let o=S7[this.view];return g3(t.id,k3`<${o} .home=${V} .room=${t}></${o}>`)}};r1.styles=[P,k`
      :host {
        min-height: 100vh;
        background: var(--primary-background-color);
      }
      header {
        position: sticky;
        top: 0;
        z-index: 2;
        border-bottom: var(--line);
        background: var(--app-header-background-color);
        color: var(--app-header-text-color);
      }
      .bar {
        display: flex;
        align-items: center;
        gap: 4px;
        height: var(--header-height, 56px);
        padding: 0 8px;
      }
      h1 {
        flex: 1 0 auto;
        margin: 0 8px;
        font-size: 20px;
        font-weight: 400;
      }
      .room {
        width: auto;
        max-width: 260px;
        height: auto;
        overflow: hidden;
        font-size: 16px;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      select.room {
        height: 40px;
      }
      .round {
        flex: none;
        width: 44px;
        height: 44px;
        padding: 0;
        border-radius: 50%;
        color: inherit;
      }
      nav {
        display: flex;
        flex-wrap: wrap;
        justify-content: center;
      }
      nav a {
        flex: none;
        padding: 12px 16px 10px;
        border-bottom: 2px solid transparent;
        color: inherit;
        text-decoration: none;
      }
      nav a:focus-visible {
        outline-offset: -4px;
      }
      nav a[aria-current] {
        border-color: var(--primary-color);
        font-weight: 500;
      }
      main {
        max-width: 960px;
        margin: 0 auto;
        padding: 16px 16px 48px;
      }
      @media (max-width: 600px) {
        header {
          position: static;
        }
        main {
          padding: 8px 8px 48px;
        }
        nav a {
          padding-inline: 13px;
        }
      }
    `],c([D({attribute:!1})],r1.prototype,"hass",2),c([D({attribute:!1})],r1.prototype,"route",2),c([D({type:Boolean})],r1.prototype,"narrow",2),c([y()],r1.prototype,"home",2),r1=c([E("druthers-panel")],r1)});var O7={};y5(O7,{Card:()=>t1});var f7,t1,w7=u(()=>{"use strict";N();z();H5();C5();Q();M5();f7=()=>S2(document.documentElement.lang||"en"),t1=class extends Y{constructor(){super(...arguments);this.config={};this.pressing=!1;this.lastMove=new D1(this,"druthers/subscribe_last_move")}static getConfigForm(){return{schema:[{name:"config_entry_id",required:!0,selector:{config_entry:{integration:"druthers"}}}],computeLabel:()=>f7()("room")}}static async getStubConfig(V){let L={type:"config_entries/get",domain:"druthers"};return{config_entry_id:(await V.connection.sendMessagePromise(L))[0]?.entry_id}}setConfig(V){this.config=V}getCardSize(){return 5}willUpdate(){if(!this.hass)return;this.home=R1.of(this.hass,this.home);let V=this.config.config_entry_id;V&&this.lastMove.follow(this.home.connection,V)}async undo(V,L){if(!(this.pressing||this.reply?.about===L&&this.reply.text===V.t("card.undone"))){this.pressing=!0;try{await V.call("druthers.undo",{config_entry_id:this.config.config_entry_id}),this.reply={about:L,text:V.t("card.undone")}}catch(M){this.reply={about:L,text:M.message}}finally{this.pressing=!1}}}idleText({t:V}){let{value:L,failed:M}=this.lastMove;return this.config.config_entry_id?!L&&!M?V("loading"):L?.running?this.reply?.text??V("card.nothing"):V("card.stopped"):V("card.no_room")}render(){let{home:V}=this;if(!V)return s;let L=this.lastMove.value?.move,M=L?n`
          <h2>${L.name}: ${L.level}</h2>
          ${L.deed?n`<p>Druthers ${L.deed}.</p>`:s}
          <p class="quiet when">${V.clock.say(L.time)}</p>
          ${this.reply?.about===L.time?n`<p class="alert">${this.reply.text}</p>`:s}
        `:n`<p>${this.idleText(V)}</p>`,e=L?.may_undo?n`<button class="filled" @click=${()=>this.undo(V,L.time)}>
          ${V.t("card.undo")}
        </button>`:s;return n`<div class="card">
      <div class="told" role="status">${M}</div>
      ${e}
    </div>`}};t1.styles=[P,k`
      .card {
        gap: 20px;
        height: 100%;
        padding: 24px;
        font-size: 22px;
      }
      .told {
        display: grid;
        gap: 8px;
      }
      h2 {
        font-size: 32px;
        font-weight: 500;
        line-height: 1.2;
      }
      .when {
        font-size: 18px;
      }
      button {
        min-height: 72px;
        border-radius: 36px;
        font-size: 26px;
      }
    `],c([D({attribute:!1})],t1.prototype,"hass",2),c([y()],t1.prototype,"config",2),c([y()],t1.prototype,"home",2),c([y()],t1.prototype,"reply",2),t1=c([E("druthers-card")],t1);(window.customCards??=[]).push({type:"druthers-card",name:"Druthers",description:f7()("card.description"),preview:!0})});customElements.whenDefined("home-assistant").then(async()=>{customElements.get("druthers-panel")||await Promise.all([Promise.resolve().then(()=>(g7(),h7)),Promise.resolve().then(()=>(w7(),O7))])});
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
lit-html/async-directive.js:
lit-html/directives/repeat.js:
@lit/task/task.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
lit-html/directives/keyed.js:
lit-html/directives/join.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/static.js:
lit-html/directives/ref.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@dagrejs/dagre/dist/dagre.esm.js:
  (*! For license information please see dagre.esm.js.LEGAL.txt *)

lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
