//! Examples of play, a file for each procedure. Every expected value comes from the rules.

mod called;
mod correction;
mod fire;
mod guns;
mod impact;
mod loading;
mod morale;
mod movement;
mod orders;
mod outlook;
mod previews;
mod railway;
mod secrets;
mod setting_up;
mod table;
mod train;
mod train_in_action;
mod vehicles;
mod victory;
