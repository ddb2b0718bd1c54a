/** 6.7 draws buttons and banners with Meteor's components, whose variants have other names. */
export const usesMeteor = () => !Shopware.Context.app.config.version.startsWith('6.6.');
